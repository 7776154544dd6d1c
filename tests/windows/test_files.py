"""What only the files of Windows do: long paths, files that are held open, and names that it keeps for itself."""

import json
import shutil
import subprocess
import threading

from wine import DEEP, PACK, PATIENCE, SGS, SOURCE, Case, wait_for


class Files(Case):
    def test_a_path_past_260_characters(self) -> None:
        pack = f"{DEEP}/{PACK}"
        self.sgs("new", pack)
        self.assertIn("1 个通过", self.sgs("test", f"{pack}/pack.toml"))
        self.deep("fmt", pack, "--keywords", "en")
        self.assertIn(b"general ", self.read(f"{pack}/武将.sgs"))
        self.deep("draft", "--name", "夜读", "--text", "结束阶段，你可以摸两张牌。", "-o", f"{pack}/新.sgs")
        self.assertIn("夜读".encode(), self.read(f"{pack}/新.sgs"))
        self.deep("play", pack, "--players", "2", "--seed", "3", "--save", f"{DEEP}/局.sgsr", typed=b"1\nq\n")
        self.assertTrue(json.loads(self.linux("replay", f"{DEEP}/局.sgsr", "--format", "json"))["questions"])

    def test_art_far_down_in_a_pack(self) -> None:
        art = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="9"><rect width="7" height="9"/></svg>'
        self.write(f"{PACK}/{DEEP}/图.svg", art)
        self.write(f"{PACK}/画.sgs", f'general 画师 {{ kingdom 蜀  hp 3  male  art "{DEEP}/图.svg" }}\n')
        self.deep("render", PACK, "--only", "画师", "--no-png", "--no-sheets", "-o", DEEP)
        self.assertIn(b"<image", self.read(f"{DEEP}/我的_扩展包/generals/画师.svg"))

    def test_writing_waits_for_an_indexer(self) -> None:
        let_go, before = self.hold(SOURCE, "shared"), self.everything(PACK).keys()
        formatting = self.start("fmt", PACK, "--keywords", "en")
        # The new text is ready beside the old, and only the renaming is left.
        wait_for(lambda: len(list((self.folder / PACK).iterdir())) > len(before) or formatting.process.poll())
        threading.Timer(0.3, let_go).start()
        self.assertEqual(formatting.process.wait(), 0)
        self.assertIn(b"general ", self.read(SOURCE))
        self.assertEqual(self.everything(PACK).keys(), before)

    def test_reading_waits_for_a_scanner(self) -> None:
        server = self.start("serve", PACK)
        server.ask(op="new", players=2, seed=5)
        server.ask(op="save", file="局.sgsr")
        threading.Timer(0.5, self.hold("局.sgsr", "alone")).start()
        self.assertEqual(server.ask(op="load", file="局.sgsr")["type"], "state")

    def test_a_file_that_stays_open_is_named_and_kept(self) -> None:
        before = self.everything()
        self.hold(SOURCE, "shared")
        self.assertRegex(self.refusal("fmt", PACK, "--keywords", "en"), "io::unwritable.*武将.sgs.*别的程序.*关闭")
        self.hold(f"{PACK}/pack.toml", "alone")
        self.assertRegex(self.refusal("check", PACK), "io::unreadable.*pack.toml.*别的程序")
        self.assertEqual(self.everything(), before)

    def test_reserved_names_are_refused(self) -> None:
        self.linux("play", PACK, "--players", "2", "--seed", "3")
        before = self.everything()
        for words in (
            ("new", "con"),
            ("new", "新\\AUX.旧\\包"),
            ("new", "好吗?"),
            ("new", "包."),
            ("draft", "--text", "你可以摸一张牌。", "-o", "prn.sgs"),
            ("build", PACK, "-o", "第1版:终稿.sgsb"),
            ("render", PACK, "--no-png", "-o", "nul"),
            ("replay", "game-1.sgsr", "--cut", "end", "-o", "com1.sgs"),
            ("sim", PACK, "--games", "100000000", "--csv", "胜率|2.csv"),
            ("host", PACK, "--port", "0", "--store", "lpt1"),
        ):
            with self.subTest(words):
                self.assertRegex(self.refusal(*words), "io::file_name.*Windows")
        self.assertEqual(self.everything(), before)

    def test_each_general_gets_a_picture_of_its_own(self) -> None:
        generals = (f"general {name} {{ kingdom 蜀  hp 3  male }}\n" for name in ("con", "Ma", "ma"))
        self.write("将.sgs", "".join(generals))
        self.sgs("render", "将.sgs", "--no-png", "--no-sheets", "-o", "牌")
        self.assertEqual(sorted(self.everything("牌/local/generals")), ["Ma.svg", "con_.svg", "ma-2.svg"])

    def test_a_folder_as_powershell_completes_it(self) -> None:
        # It ends the name with a backslash, which then hides the closing quotation mark.
        shutil.copytree(self.folder / PACK, self.folder / "my pack")
        self.write("run.bat", '@%1 check ".\\my pack\\" --lang en\r\n')
        command = ["wine", "cmd", "/c", "run.bat", SGS]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, timeout=PATIENCE)
        self.assertEqual(done.stdout, b"checked 1 file: 0 errors, 0 warnings\n", done.stderr.decode())
