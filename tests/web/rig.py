"""A virtual unit's page on a loopback port, and phones that talk to it. Time is virtual."""

import asyncio
import http.client
import json
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from uno_firmware.config import load_config
from uno_firmware.storage.durable import replace_file
from uno_firmware.web.context import Context
from uno_firmware.web.core.server import ServerThread
from uno_firmware.web.page import UnitPage
from uno_sim.web.served_unit import ServedUnit, Strip

PATIENCE_SECONDS = 20


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    data: bytes

    @property
    def json(self):
        return json.loads(self.data)


class Phone:
    def __init__(self, port, key=None):
        self.port, self.key = port, key

    def send(self, method, path, body=None, headers=None, source="127.0.0.1"):
        own = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        connection = http.client.HTTPConnection(
            "127.0.0.1", self.port, timeout=PATIENCE_SECONDS, source_address=(source, 0)
        )
        try:
            connection.request(method, path, data, own | (headers or {}))
            reply = connection.getresponse()
            return Reply(reply.status, reply.headers, reply.read())
        finally:
            connection.close()

    def ok(self, method, path, body=None):
        reply = self.send(method, path, body)
        assert reply.status == 200, reply.data
        return reply.json

    def get(self, path):
        return self.ok("GET", path)

    def begin(self, *request):
        """A request whose reply waits for something."""
        pool = ThreadPoolExecutor(1)
        pending = pool.submit(self.send, *request)
        pool.shutdown(wait=False)
        return pending


class Listening:
    """A page's live channel. It keeps every message."""

    def __init__(self, phone, headers=None, query=""):
        self.messages = []
        self._runner = asyncio.Runner()
        request = HTTPRequest(f"ws://127.0.0.1:{phone.port}/api/live{query}", headers=headers)
        protocols = ["uno-madness", phone.key or "none"]
        try:
            self.socket = self._run(lambda: websocket_connect(request, subprotocols=protocols))
        except Exception:
            self._runner.close()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._run(self._close)
        self._runner.close()

    def say(self, text):
        self._run(lambda: self.socket.write_message(text))

    def next(self, topic, wanted=lambda data: True):
        while (text := self._run(self.socket.read_message)) is not None:
            self.messages.append(message := json.loads(text))
            if message["topic"] == topic and wanted(message["data"]):
                return message["data"]
            if message["topic"] == "beat":
                self.say("{}")
        raise ConnectionError(self.socket.close_code)

    async def _close(self):
        self.socket.protocol.stream.close()
        await asyncio.sleep(0)

    def _run(self, start):
        async def wait():
            return await asyncio.wait_for(start(), PATIENCE_SECONDS)

        return self._runner.run(wait())


def until(condition):
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < give_up_at, "it never happened"
        time.sleep(0.005)
    return found


class Rig:
    def __init__(self, folder, config_text="", fault=None, seed=1):
        folder.mkdir(exist_ok=True)
        self.config_path, self.state_dir, self.said = folder / "config.yaml", folder / "state", []
        self.config_path.write_text(config_text)
        self.has_speaker = None
        self.thread = ServerThread()
        self.thread.call(lambda: self._start(fault, seed))
        self.phone = self.paired_phone()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.thread.call(self.server.close)
        self.thread.stop()

    def edit_config(self, text):
        """In one step, or the page's watcher could read the file while it is empty."""
        replace_file(self.config_path, text.encode())

    def paired_phone(self):
        return Phone(self.server.port, self.server.keys.issue("A phone", store=False)[1])

    def act(self, action, **more):
        return self.phone.ok("POST", "/api/sim", {"action": action, **more})

    def wait(self, seconds):
        return self.act("wait", amount=seconds)

    def start_round(self):
        self.act("turn", amount=24)
        self.act("press_board")
        self.act("switch", on=True)
        self.wait(4)
        assert self.phone.get("/api/status")["phase"] == "running"

    def play_a_round_that_drags(self):
        """Six pops, and then someone goes out, so the players stop the timer for good."""
        for _ in range(6):
            self.start_round()
            while self.wait(10)["board_down"]:
                pass
            self.act("switch", on=False)
            self.wait(1)
        self.start_round()
        self.act("switch", on=False)
        self.act("hold")
        self.wait(4)
        assert self.phone.get("/api/status")["offers_adaptive"]

    def until_asked(self):
        until(lambda: self.wait(0) and self.phone.get("/api/status")["asking"])
        self.wait(1)

    def press_knob(self):
        self.act("press")
        self.wait(1)

    def _start(self, fault, seed):
        config, places = load_config(self.config_path), (self.config_path, self.state_dir)
        self.served = ServedUnit(config, *places, seed, fault)
        context = Context(self.served.link, self.served, config, *places, self.said.append)
        page = UnitPage(context, lambda: self.has_speaker)
        self.server = page.server
        Strip(self.served, self.server)
        page.listen("127.0.0.1", 0)
        self._watching = asyncio.create_task(page.watch())
