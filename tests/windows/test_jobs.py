"""The main jobs, each beside what Linux makes of the same files."""

import json
import os
import shutil
import zipfile

from wine import DRIVE, PACK, SOURCE, Case, on_windows

SKILL = "结束阶段，你可以摸两张牌。"
SIM = ("sim", "--games", "12", "--players", "4", "--seed", "7")


class Jobs(Case):
    def test_new_check_and_test_in_the_language_of_the_system(self) -> None:
        self.assertIn(f'cd "新的\\{PACK}"', self.sgs("new", f"新的\\{PACK}"))
        self.assertEqual(self.everything(f"新的/{PACK}"), self.everything(PACK))
        self.assertEqual(self.sgs("check", inside=f"新的/{PACK}"), "检查了 1 个文件：0 个错误，0 个警告\n")
        self.assertEqual(self.sgs("test", on_windows(self.folder / PACK) + "\\"), "1 个通过，0 个失败\n")

    def test_a_mistake_is_reported_as_on_linux(self) -> None:
        self.write(f"{PACK}/技能/错.sgs", "技能 夜读 { 结束阶段(自己) 可以 { 摸排(自己, 2) } }\r\n")
        found = self.json("check", PACK, status=1)
        self.assertIn(f"{PACK}/技能/错.sgs", [diagnostic["file"] for diagnostic in found["diagnostics"]])
        self.assertEqual(found, json.loads(self.linux("check", PACK, "--format", "json", status=1)))

    def test_fmt_and_accept_keep_notepads_encoding(self) -> None:
        snapshots = f"{PACK}/武将.snap"
        tidy, saved = (self.read(path).decode().replace("\n", "\r\n") for path in (SOURCE, snapshots))
        self.write(SOURCE, tidy.replace("    ", "\t").encode("gb18030"))
        self.write(snapshots, saved.replace("回击”", "反击”"))
        self.sgs("fmt", PACK)
        self.assertEqual(self.read(SOURCE), tidy.encode("gb18030"))
        self.assertIn("test::snapshot", self.sgs("test", PACK, status=1))
        self.sgs("test", PACK, "--accept")
        self.assertEqual(self.read(snapshots), saved.encode())

    def test_lint_takes_a_pattern(self) -> None:
        script = 'Fk:loadTranslationTable{ ["yedu"] = "夜读", [":yedu"] = "结束阶段,你可以摸两张牌。" }\r\n'
        for name in ("魏.lua", "蜀.LUA", "吴.txt"):
            self.write(f"脚本 一/{name}", script)
        self.assertIn("检查了 2 条描述", self.sgs("text", "lint", "*.lua", inside="脚本 一"))
        self.assertIn("已修正 2 处", self.sgs("text", "lint", "--fix", on_windows(self.folder / "脚本 一/*.lua")))
        self.assertEqual(self.read("脚本 一/魏.lua").decode(), script.replace("段,你", "段，你"))
        self.assertIn("io::not_found", self.refusal("text", "lint", "*.js"))

    def test_draft_from_flags_and_from_a_pipe_in_gbk(self) -> None:
        drafted = self.linux("draft", "--name", "夜读", "--text", SKILL, "-o", "linux.sgs")
        self.sgs("draft", "--name", "夜读", "--text", SKILL, "-o", f"{PACK}\\夜 读.sgs")
        self.assertEqual(self.read(f"{PACK}/夜 读.sgs"), self.read("linux.sgs"), drafted)
        self.assertIn("摸牌(自己, 2)", self.sgs("draft", typed=f"夜读：{SKILL}\r\n".encode("gbk")))

    def test_render_finds_the_fonts_of_windows(self) -> None:
        words = ("render", PACK, "--no-sheets", "-o")
        advice = self.refusal(*words, "牌 面")
        self.assertRegex(advice, "render::no_font.*可选功能")
        self.assertNotIn("apt", advice)
        font = os.environ["SGS_FONT"]
        installed = shutil.copy(font, DRIVE / "windows/Fonts")
        self.addCleanup(os.remove, installed)
        self.sgs(*words, "牌 面")
        self.linux(*words, "linux", "--font", font)
        drawn, wanted = self.everything("牌 面"), self.everything("linux")
        self.assertIn("我的_扩展包/generals/魏卒.png", drawn)
        self.assertEqual([name for name in drawn | wanted if drawn.get(name) != wanted.get(name)], [])

    def test_sim_has_the_digest_of_linux_and_their_shards_merge(self) -> None:
        whole = json.loads(self.linux(*SIM, PACK, "--format", "json"))
        self.assertEqual((whole["games"], whole["errors"]), (12, 0))
        self.assertEqual(self.json(*SIM, PACK), whole)
        self.sgs(*SIM, PACK, "--shard", "1/2", "-o", "分片 1.json")
        self.linux(*SIM, PACK, "--shard", "2/2", "-o", "分片 2.json")
        self.assertEqual(self.json("merge", "分片 ?.json")["digest"], whole["digest"])

    def test_a_bundle_is_that_of_linux_and_a_zip_opens(self) -> None:
        self.sgs("build", PACK, "-o", "打 包.sgsb")
        self.linux("build", PACK, "-o", "linux.sgsb")
        self.assertTrue(self.read("打 包.sgsb") == self.read("linux.sgsb"))
        self.assertIn("1 个通过", self.sgs("test", "打*.sgsb"))
        with zipfile.ZipFile(self.folder / "压 缩.zip", "w") as archive:
            for name, content in self.everything(PACK).items():
                archive.writestr(f"{PACK}\\{name}", content or b"")
        self.assertIn("1 个通过", self.sgs("test", "压 缩.zip"))

    def test_play_saves_a_game_that_replays_on_both(self) -> None:
        table = ("--players", "2", "--general", "魏卒", "--seed", "3")
        self.assertIn("机器人会选", self.sgs("play", PACK, *table, typed="1\r\n提示\r\n退出\r\n".encode()))
        trace = self.sgs("replay", "game-1.sgsr")
        self.assertIn("魏卒", trace)
        self.assertEqual(trace, self.linux("replay", "game-1.sgsr"))
        self.sgs("replay", "game-1.sgsr", "--cut", "end", "-o", f"{PACK}\\片 段.sgs")
        self.assertIn("2 个通过", self.linux("test", PACK))

    def test_serve_plays_to_the_end(self) -> None:
        server = self.start("serve", PACK)
        state = server.ask(op="new", players=2, seed=5, seats=[{"general": "魏卒"}])
        while state["result"] is None:
            state = server.ask(op="answer", answer=0)
        self.assertEqual(server.ask(op="save", file="对 局.sgsr")["type"], "saved")
        self.assertEqual(server.ask(op="load", file="对 局.sgsr")["result"], state["result"])
        self.assertIn("魏卒", self.linux("replay", "对 局.sgsr"))

    def test_watch_follows_a_save(self) -> None:
        watching = self.start("test", PACK, "--watch")
        self.assertIn("1 个通过，0 个失败", watching.until("正在监视"))
        self.write(SOURCE, self.read(SOURCE).decode().replace("甲.体力 == 3", "甲.体力 == 2"))
        self.assertIn("0 个通过，1 个失败", watching.until("正在监视"))
