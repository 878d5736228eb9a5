"""A visitor without a browser, who speaks Streamlit's WebSocket protocol. Two cores can run dozens of these."""

import asyncio
from contextlib import asynccontextmanager

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect


class Visitor:
    """Their tabs share the cookies."""

    def __init__(self, address):
        self.address, self.http = str(address), requests.Session()
        self.http.trust_env = False
        self.http.headers["Connection"] = "close"  # or the server may close one just as it is used again

    @asynccontextmanager
    async def tab(self):
        for path in () if self.http.cookies else ("/", "/_stcore/health"):
            (await asyncio.to_thread(self.http.get, self.address + path)).raise_for_status()
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        async with connect(
            f"ws{self.address.removeprefix('http')}/_stcore/stream",
            subprotocols=["streamlit"],
            additional_headers={"Cookie": cookies},
            proxy=None,
            max_size=None,
            ping_interval=None,
            close_timeout=0.2,
        ) as socket:
            yield Tab(self, socket)


class Tab:
    def __init__(self, visitor, socket):
        self._visitor, self._socket = visitor, socket
        self._place, self._session, self._cached = "", "", {}
        self.elements = []  # of the last run

    async def open(self, place, *widgets):
        """Ask for a page such as `roem?game=tarneeb`, and wait until all of it has come."""
        self._place, self.elements, asked = place, [], BackMsg()
        state = asked.rerun_script
        state.page_name, _, state.query_string = place.partition("?")
        state.widget_states.widgets.extend(widgets)
        state.cached_message_hashes.extend(self._cached)
        await self._socket.send(asked.SerializeToString())
        while True:
            message = await self._receive()
            if message.delta.HasField("new_element"):
                self.elements.append(message.delta.new_element)
            if (
                message.HasField("script_finished")
                and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
            ):
                assert not self.all("exception"), f"{place} crashed"
                return

    async def press(self, label):
        button = next(each for each in self.all("button") if each.label.startswith(label))
        await self.open(self._place, WidgetState(id=button.id, trigger_value=True))

    async def upload(self, name, content):
        asked, state = BackMsg(), WidgetState(id=self.all("file_uploader")[0].id)
        asked.file_urls_request.session_id = self._session
        asked.file_urls_request.file_names.append(name)
        await self._socket.send(asked.SerializeToString())
        while not (message := await self._receive()).HasField("file_urls_response"):
            pass
        [urls], http = message.file_urls_response.file_urls, self._visitor.http
        sent = await asyncio.to_thread(
            http.put,
            self._visitor.address + urls.upload_url,
            files={"file": (name, content)},
            headers={"X-Xsrftoken": http.cookies["_streamlit_xsrf"]},
        )
        sent.raise_for_status()
        files = state.file_uploader_state_value.uploaded_file_info
        files.add(name=name, size=len(content), file_id=urls.file_id, file_urls=urls)
        await self.open(self._place, state)

    def all(self, kind):
        return [getattr(each, kind) for each in self.elements if each.HasField(kind)]

    @property
    def text(self):
        return " ".join(each.body for each in self.all("html") if not each.body.startswith("<style"))

    async def _receive(self):
        message = ForwardMsg.FromString(await self._socket.recv())
        if message.HasField("new_session"):
            self._session = message.new_session.initialize.session_id
        if message.metadata.cacheable:
            self._cached[message.hash] = message
        return self._cached[message.ref_hash] if message.ref_hash else message
