"""The game card: a call for every fourth down and try, to carry on paper."""
