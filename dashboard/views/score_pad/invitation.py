"""The QR code that lets a phone at the table keep one match."""

from urllib.parse import urljoin

import segno
import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.keys import PAD_HOURS
from trickbook.dashboard.runtime.site import Site, hostname, is_loopback
from trickbook.dashboard.widgets.prose import prose, to_copy
from trickbook.engine.language import tr


def invite_phones(pad: int) -> None:
    """Only the owner can."""
    if (site := session.user().site) is None:
        return
    with st.expander(tr("Keep score on a phone"), key="invitation", icon=":material/qr_code_2:"):
        if not (addresses := _addresses(site)):
            _explain_no_address(site)
            return
        address = st.selectbox(tr("Address"), addresses) if len(addresses) > 1 else addresses[0]
        link = site.pad_link(address, pad)
        picture = segno.make(link, micro=False).svg_data_uri(scale=6, light="#fff")
        st.html(f'<img src="{picture}" alt="{tr("QR code")}" style="max-width: 100%">')
        prose(
            tr(
                "A phone that scans this can keep this match for {hours} hours. The code opens nothing else.",
                hours=PAD_HOURS,
            )
        )
        to_copy(link)


def _addresses(site: Site) -> list[str]:
    """The owner's own address is known to work, unless it only leads to the computer that it is typed on."""
    here = st.context.url or ""
    if here and not is_loopback(hostname(here)):
        return [urljoin(here, ".").rstrip("/")]
    return site.outside_addresses()


def _explain_no_address(site: Site) -> None:
    if is_loopback(site.host):
        prose(
            tr(
                "Only this computer can reach Trickbook now. Start it with this option, and a QR code appears here."
            )
        )
        st.code("--host 0.0.0.0", language=None)
    else:
        prose(tr("This computer has no address that a phone can reach. Connect it to the phone's network."))
