"""In a console. A new terminal stands in for the window that Explorer opens: nothing has been printed in either."""

import io
import re

import pexpect

from wine import DRIVE, PACK, PATIENCE, SGS, Case, fetch, on_windows, wait_for

OPENED = DRIVE / "opened.txt"


class Console(Case):
    def console(self, *words: str) -> "pexpect.spawn[str]":
        window = pexpect.spawn(
            "wine", list(words), cwd=str(self.folder), timeout=PATIENCE, encoding="utf-8", dimensions=(100, 200)
        )
        window.logfile_read = self.screen = io.StringIO()
        self.addCleanup(window.close)
        return window

    def status(self, window: "pexpect.spawn[str]") -> int | None:
        window.expect(pexpect.EOF)
        window.close()
        return window.exitstatus

    def opened_link(self, window: "pexpect.spawn[str]") -> str:
        OPENED.unlink(missing_ok=True)
        window.expect("Ctrl\\+C")
        wait_for(OPENED.exists)
        return OPENED.read_text()

    def test_a_double_click_opens_the_studio(self) -> None:
        window = self.console(SGS)
        link = self.opened_link(window)
        self.assertRegex(link, r"^http://127\.0\.0\.1:\d+/studio/$")
        self.assertIn("<script", fetch(link)[1])
        window.sendintr()
        self.assertEqual(self.status(window), 0)

    def test_a_folder_that_is_dropped_on_it_is_edited(self) -> None:
        link = self.opened_link(self.console(SGS, on_windows(self.folder / PACK)))
        self.assertIn("武将.sgs", fetch(link, route="api/files")[1])

    def test_a_refusal_stays_on_the_screen(self) -> None:
        self.write("说明.docx", "")
        window = self.console(SGS, on_windows(self.folder / "说明.docx"))
        window.expect("io::file_type")
        self.assertEqual(window.expect([pexpect.EOF, pexpect.TIMEOUT], timeout=2), 1)
        window.waitnoecho()
        window.send("\r")
        self.assertEqual(self.status(window), 2)

    def test_at_a_prompt_it_prints_its_help(self) -> None:
        self.write("run.bat", "@echo prompt\r\n@%1\r\n")
        window = self.console("cmd", "/c", "run.bat", SGS)
        self.assertEqual(window.expect(["completions", "127\\.0\\.0\\.1"]), 0)

    def test_chinese_is_typed_and_ctrl_c_keeps_the_game(self) -> None:
        window = self.console(SGS, "play", PACK, "--players", "2", "--general", "魏卒", "--seed", "3")
        window.expect(">")
        # Wine takes over the terminal only at the first read.
        window.waitnoecho()
        window.send("保存 甲\r")
        wait_for((self.folder / "甲.sgsr").exists)
        window.sendintr()
        self.assertEqual(self.status(window), 0)
        # Wine draws the screen again, with cursor movements between the characters.
        shown = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]|\s", "", self.screen.getvalue())
        self.assertIn("继续这局：sgsplay--resumegame-1.sgsr", shown)

    def test_ctrl_c_stops_a_sim_and_reports(self) -> None:
        window = self.console(SGS, "sim", PACK, "--games", "100000000", "--jobs", "1", "--csv", "胜 率.csv")
        window.expect("100000000")
        window.sendintr()
        self.assertEqual(self.status(window), 130)
        self.assertIn("胜率", self.read("胜 率.csv").decode())
