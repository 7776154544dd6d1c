"""The language server, and the studio and the host on loopback."""

import json
import threading
from typing import Any
from urllib.parse import quote, unquote, urlencode

from websockets.sync.client import ClientConnection, connect

from wine import DEEP, DRIVE, PACK, PATIENCE, SOURCE, Case, Running, fetch, on_windows, wait_for


def tell_editor(server: Running, method: str, params: object, **number: int) -> None:
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **number})
    server.send(f"Content-Length: {len(body)}\r\n\r\n{body}")


def hear(server: Running, field: str) -> Any:  # noqa: ANN401
    """That field of the next message that has it."""
    while True:
        length = int(server.until("\r\n").split(":")[1])
        if field in (message := json.loads(server.output.read(length))):
            return message[field]


def notice(socket: ClientConnection, kind: str) -> Any:  # noqa: ANN401
    while True:
        for received in json.loads(socket.recv(PATIENCE)):
            assert received["type"] not in ("refused", "closed"), received
            if received["type"] == kind:
                return received


class Servers(Case):
    def test_lsp_takes_the_uris_of_vs_code(self) -> None:
        uri = "file:///c%3A/" + quote(str((self.folder / PACK / "新 将.sgs").relative_to(DRIVE)))
        text = "武将 魏将 { 势力 魏  体力 4  男性  技能 回击, 奸雄, 无胜 }\r\n"
        server = self.start("lsp")
        tell_editor(server, "initialize", {"capabilities": {}}, id=1)
        hear(server, "result")
        document = {"uri": uri, "languageId": "sgs", "version": 1, "text": text}
        tell_editor(server, "textDocument/didOpen", {"textDocument": document})
        told = hear(server, "params")
        self.assertEqual((told["uri"], [found["code"] for found in told["diagnostics"]]), (uri, ["name::unknown"]))
        for name, definition in (("回击", "技能 回击"), ("奸雄", "skill 奸雄")):
            place = {"textDocument": {"uri": uri}, "position": {"line": 0, "character": text.index(name)}}
            tell_editor(server, "textDocument/definition", place, id=2)
            found = hear(server, "result")
            found = found[0] if isinstance(found, list) else found
            lines = (DRIVE / unquote(found["uri"]).removeprefix("file:///C:/")).read_text().splitlines()
            self.assertIn(definition, lines[found["range"]["start"]["line"]])

    def test_studio_edits_a_folder(self) -> None:
        printed = json.loads(self.start("studio", PACK, "--port", "0", "--format", "json").until("}"))
        link = printed["link"]
        self.assertEqual(printed["path"], on_windows(self.folder / PACK))
        self.assertIn("<script", fetch(link)[1])

        def file(method: str, path: str, tag: str = "", body: str = "") -> tuple[int, str]:
            return fetch(link, method, "api/file?" + urlencode({"path": path, "tag": tag}), body)

        def tags() -> dict[str, str]:
            return {entry["path"]: entry["tag"] for entry in json.loads(fetch(link, route="api/files")[1])["files"]}

        for path in ("技能/Wei.sgs", f"{DEEP}/深.sgs"):
            self.assertEqual((file("PUT", path, body="// 新\n")[0], path in tags()), (200, True))
        self.assertEqual([file("PUT", path)[0] for path in ("con.sgs", "技能/wei.sgs")], [403, 422])

        before = tags()
        threading.Timer(0.5, self.hold(SOURCE, "shared")).start()
        status, tag = file("PUT", "武将.sgs", before["武将.sgs"], "// 改\n")
        self.assertEqual((status, self.read(SOURCE).decode()), (200, "// 改\n"))
        threading.Timer(0.5, self.hold(SOURCE, "shared")).start()
        self.assertEqual((file("DELETE", "武将.sgs", tag)[0], "武将.sgs" in tags()), (200, False))

    def test_host_keeps_a_game(self) -> None:
        words = ("host", PACK, "--port", "0", "--store", DEEP)
        link = json.loads(self.start(*words, "--format", "json").until("}"))["links"][0]
        self.assertIn("<script", fetch(link)[1])
        self.assertIn("另一个 sgs host", self.deep(*words, status=2))
        settings = {"title": "牌桌", "listed": True, "mode": "identity", "players": 2, "packs": [], "options": []}
        settings |= {"answer_seconds": 60, "window_seconds": 3, "pace_milliseconds": 0, "english": False}
        status, made = fetch(link, "POST", "api/rooms", json.dumps({"name": "甲", "settings": settings}))
        self.assertEqual(status, 200, made)
        room, token = (json.loads(made)[field] for field in ("room", "token"))
        with connect(f"ws{link.removeprefix('http')}api/rooms/{room}/socket", proxy=None) as socket:
            socket.send(json.dumps({"op": "join", "name": "甲", "token": token}))
            socket.send(json.dumps({"op": "start"}))
            while not (ask := notice(socket, "asked")["ask"]):
                pass
            socket.send(json.dumps({"op": "answer", "ask": ask["id"], "answer": 0}))
            self.assertTrue(notice(socket, "acknowledged")["taken"])
            socket.send(json.dumps({"op": "stop"}))
            notice(socket, "ended")
        game = self.folder / DEEP / "games" / f"{room}-1"
        wait_for(lambda: list(game.glob("*.sgsr")))
        replay = str(next(game.glob("*.sgsr")))
        self.assertNotEqual(json.loads(self.linux("replay", replay, "--format", "json"))["questions"], [])
