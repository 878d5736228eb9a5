"""Fails when Streamlit looks up addresses in another way, or no longer needs to be stopped."""

import socket

import pytest
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from trickbook.dashboard.cli.no_lookups import stop_address_lookups


class UsedTheNetwork(BaseException):
    """Not an Exception, which Streamlit would swallow."""


def test_an_unknown_origin_is_refused_without_the_network(monkeypatch):
    def refuse(*_, **__):
        raise UsedTheNetwork

    for name in ("socket", "getaddrinfo"):
        monkeypatch.setattr(socket, name, refuse)
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, getattr(net_util, name))  # so that it is put back
    with pytest.raises(UsedTheNetwork):
        is_url_from_allowed_origins("http://elsewhere.invalid")
    stop_address_lookups()
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
