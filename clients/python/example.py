"""An agent that uses every card that it can, in 1v1 against the random bot."""

from sgs_client import Client, Question, View

GAMES = 20


def eager(question: Question, view: View) -> int:
    def is_wanted(position: int) -> bool:
        answer = question["answers"][position]
        return answer["kind"] in ("card", "unseen", "value") or answer.get("seat", view["seat"]) != view["seat"]

    positions = range(len(question["answers"]))
    return next(filter(is_wanted, positions), positions[-1])


def main() -> None:
    wins = 0
    with Client() as client:
        for seed in range(GAMES):
            client.new("1v1", seats=[{"seat": 1}], bots=["random"], seed=seed)
            wins += 1 in client.play_out(eager)["winners"]
    print(f"won {wins} of {GAMES}")


if __name__ == "__main__":
    main()
