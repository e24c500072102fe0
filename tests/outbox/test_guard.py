"""The address guard, with a resolver of our own: nothing here opens a socket."""

import socket

import pytest

from realm.outbox.failure import DeliveryError, RefusedError
from realm.outbox.guard import checked_addresses, read_url

PUBLIC = ["162.159.135.232", "2606:4700::6810:84e5"]
PRIVATE = [
    "127.0.0.1",
    "0.0.0.0",
    "10.1.2.3",
    "172.16.0.1",
    "192.168.1.1",
    "169.254.1.1",
    "100.64.0.1",
    "192.0.0.8",
    "198.18.0.1",
    "224.0.0.1",
    "240.0.0.1",
    "255.255.255.255",
    "::",
    "::1",
    "fe80::1",
    "fc00::1",
    "fec0::1",
    "ff0e::1",
    "::ffff:10.0.0.1",
    "::10.0.0.1",
    "64:ff9b::a00:1",
    "2002:a00:1::",
    "2001:0:a00:1::",
    "2001:db8::1",
]


def addresses(*found, **options):
    target = read_url("https://chat.example/hook")
    return checked_addresses(target, resolver=lambda host, port: list(found), **options)


def test_a_public_host_gives_the_addresses_that_were_checked():
    assert addresses(*PUBLIC) == PUBLIC


@pytest.mark.parametrize("address", PRIVATE)
def test_one_private_address_refuses_the_host(address):
    with pytest.raises(RefusedError, match="private"):
        addresses(*PUBLIC, address)


def test_the_operator_can_allow_any_address():
    assert addresses("10.1.2.3", anywhere=True) == ["10.1.2.3"]
    assert read_url("http://10.1.2.3:8080/hook", anywhere=True).port == 8080


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("http://chat.example/hook", "https://"),
        ("ftp://chat.example/hook", "https://"),
        ("chat.example/hook", "https://"),
        ("https:///hook", "https://"),
        ("", "https://"),
        ("https://me:word@chat.example/", "password"),
        ("https://chat.example:99999/", "not a web address"),
        ("https://[::1/", "not a web address"),
        ("https://LocalHost./hook", "private"),
        ("https://10.0.0.1/hook", "private"),
        ("https://[::1]/hook", "private"),
    ],
)
def test_a_bad_url_is_refused_with_its_cause(url, cause):
    with pytest.raises(RefusedError, match=cause):
        read_url(url)


def test_a_path_cannot_break_the_request_line():
    assert read_url("https://chat.example/a b\r\nc?d=é#e").path == "/a%20b%0D%0Ac?d=%C3%A9"


def test_a_host_that_is_not_found_may_be_found_later():
    def resolver(host, port):
        raise socket.gaierror

    with pytest.raises(DeliveryError, match="could not be found") as caught:
        checked_addresses(read_url("https://chat.example/"), resolver=resolver)
    assert not isinstance(caught.value, RefusedError)
