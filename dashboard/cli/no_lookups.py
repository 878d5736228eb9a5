"""The one place where Trickbook changes Streamlit from the inside."""

from streamlit import net_util


def stop_address_lookups() -> None:
    """Keep Streamlit from asking outside hosts for this machine's addresses when it meets an unknown origin.

    The only setting that stops this is `server.enableCORS=false`, which would let every origin in.
    """
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
