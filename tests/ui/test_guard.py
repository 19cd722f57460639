"""Another site cannot reach the dashboard, nor make it look up its public address."""

import http.client
import sys
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.browser import server

LOOK_UP_MOCKED = """
import pathlib, sys
from streamlit import net_util
from wpcore import cli
asked = pathlib.Path(sys.argv.pop(1))
net_util.get_external_ip = net_util.get_internal_ip = asked.touch
cli.main()
"""
WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def statuses(address, host, origin):
    """Of the page and of its websocket. Only the headers name another site."""
    found = []
    for path, more in (("/", {}), ("/_stcore/stream", WEBSOCKET)):
        with closing(http.client.HTTPConnection(urlsplit(address).netloc, timeout=10)) as local:
            local.request("GET", path, headers={"Host": host, "Origin": origin, **more})
            found.append(local.getresponse().status)
    return found


@pytest.mark.parametrize(
    ("options", "proxied"), [([], [400, 403]), (["--allow-host", "staff.example"], [200, 101])]
)
def test_only_known_names_and_the_pages_own_origin_are_answered(tmp_path, options, proxied):
    asked = tmp_path / "asked"
    command = [sys.executable, "-c", LOOK_UP_MOCKED, str(asked), *options, "--no-browser", "--port"]
    with server(command) as (address, _):
        own = urlsplit(address).netloc
        assert statuses(address, own, address) == [200, 101]
        assert statuses(address, own, "https://other.example")[1] == 403
        assert statuses(address, "other.example", "http://other.example") == [400, 403]
        assert statuses(address, "staff.example", "https://staff.example") == proxied
    assert not asked.exists()
