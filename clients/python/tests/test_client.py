"""The client against the real server, which is `sgs` on PATH or the program that SGS names."""

import contextlib
import io
import tempfile
import unittest
from pathlib import Path
from typing import get_type_hints

import example
from sgs_client import Card, Client, Player, Question, Refused, Result, State, View


class ClientTest(unittest.TestCase):
    def setUp(self) -> None:
        self.client = Client(lang="en")
        self.addCleanup(self.client.close)

    def test_the_types_have_the_fields_that_the_server_sends(self) -> None:
        state = self.client.new(seats=[{"role": "主公", "general": "关羽"}], players=2, seed=1)
        assert state["question"] and state["view"]
        me = state["view"]["players"][state["seats"][0] - 1]
        self.assertEqual((me["general"], me["role"], me["skills"]), ("关羽", "主公", ["武圣"]))
        result = self.client.play_out(lambda *_: self.client.hint())
        sent = [state, state["question"], state["view"], me, me["hand"][0], result]
        # These are sent only where one seat chooses for another, or has two generals.
        optional = {"on_behalf_of", "generals", "hidden_skills", "apart"}
        # And these once a card has been used.
        optional |= {"resolving", "last_use"}
        for kind, value in zip([State, Question, View, Player, Card, Result], sent, strict=True):
            self.assertEqual(set(get_type_hints(kind)) - optional, set(value) - {"type"} - optional)

    def test_a_seat_sees_its_own_two_generals_and_no_other_hidden_one(self) -> None:
        state = self.client.new(mode="hegemony", seats=[{"general": "刘备/关羽"}], players=3, seed=3)
        assert state["view"]
        me, other, _ = state["view"]["players"]
        seen = [post["general"] for post in me["generals"] + other["generals"]]
        self.assertEqual(seen, ["刘备", "关羽", None, None])
        self.assertEqual((me["hidden_skills"], other.get("hidden_skills")), (["仁德", "武圣"], None))

    def test_a_refusal_leaves_the_game_as_it_was(self) -> None:
        before = self.client.new(seed=1)
        with self.assertRaises(Refused) as refused:
            self.client.answer(999)
        self.assertEqual(refused.exception.code, "serve::illegal_answer")
        self.assertEqual(self.client.state(), before)

    def test_a_game_is_undone_saved_and_loaded_by_another_server(self) -> None:
        before = self.client.new(seats=[{"seat": 2}], seed=1)
        after = self.client.answer(0)
        log = self.client.log(2)
        self.assertEqual(self.client.log(2, start=1), log[1:])
        with tempfile.TemporaryDirectory() as folder, Client(lang="en") as other:
            self.client.save(Path(folder, "对局 一.sgsr"))
            self.assertEqual(other.load(Path(folder, "对局 一.sgsr")), after)
            self.assertEqual((other.log(2), other.view(2)["seat"]), (log, 2))
        self.assertEqual(self.client.undo(), before)

    def test_a_server_that_cannot_start_is_reported(self) -> None:
        with self.assertRaisesRegex(ConnectionError, "status 2"):
            Client("no such pack")

    def test_the_example_beats_the_random_bot(self) -> None:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            example.main()
        self.assertGreater(int(printed.getvalue().split()[1]), example.GAMES / 2)
