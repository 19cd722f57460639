"""A local server in place of nflverse and ESPN."""

import io
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def stand_in():
    """Gives its address, its replies by path, and the paths asked for.

    A reply is bytes, a status, or a function of the request's handler.
    """
    replies, asked = {}, []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            reply = replies.get(self.path, 404)
            if callable(reply):
                return reply(self)
            self.send_response(reply if isinstance(reply, int) else 200)
            self.end_headers()
            return self.wfile.write(b"" if isinstance(reply, int) else reply)

        def log_message(self, *words):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", replies, asked
        server.shutdown()


def as_parquet(table):
    table.to_parquet(packed := io.BytesIO())
    return packed.getvalue()


def recording(samples, game=None, **situation):
    """ESPN's scoreboard, with one game's situation changed."""
    board = json.loads((samples / "espn_scoreboard_2022_week_1.json").read_bytes())
    for event in board["events"]:
        if event["id"] == game:
            event["competitions"][0]["situation"].update(situation)
    return board
