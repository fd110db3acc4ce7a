"""`final_score` against GNU Go's, in 9x9 games between the two that end with dead stones."""

import itertools
import subprocess
import sys

from plyward import BINARY

GAMES: int = 30
FEWEST_AGREEMENTS: int = 28
LONGEST_GAME: int = 300


class Engine:
    def __init__(self, *command: object) -> None:
        words = list(map(str, command))
        self.process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.ask("boardsize 9")
        self.ask("komi 7.5")

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        lines = itertools.takewhile(str.strip, self.process.stdout)
        answer = "".join(lines)
        assert answer.startswith("="), f"{command}: {answer}"
        return answer[1:].strip()

    def close(self) -> None:
        self.process.communicate("quit\n")


def play(black: Engine, white: Engine) -> None:
    passes = 0
    turns = itertools.cycle([("B", black, white), ("W", white, black)])
    for colour, mover, other in itertools.islice(turns, LONGEST_GAME):
        move = mover.ask(f"genmove {colour}")
        other.ask(f"play {colour} {move}")
        passes = passes + 1 if move.lower() == "pass" else 0
        if passes == 2:
            return
    sys.exit(f"a game went on for {LONGEST_GAME} moves")


def scores(seed: int) -> tuple[str, str] | None:
    """Ours and GNU Go's, unless it finds no dead stones."""
    ours = Engine(BINARY, "gtp", "--nodes", 2000, "--never-resign", "--seed", seed)
    theirs = Engine("gnugo", "--mode", "gtp", "--chinese-rules", "--never-resign", "--level", 1, "--seed", seed)
    play(*((ours, theirs) if seed % 2 else (theirs, ours)))
    has_dead_stones = theirs.ask("final_status_list dead") != ""
    both = ours.ask("final_score"), theirs.ask("final_score")
    ours.close()
    theirs.close()
    return both if has_dead_stones else None


pairs = list(itertools.islice(filter(None, map(scores, range(1001, 1001 + 10 * GAMES))), GAMES))
differences = [pair for pair in pairs if pair[0] != pair[1]]
agreements = len(pairs) - len(differences)
print(f"final_score agrees with GNU Go in {agreements} of {len(pairs)} games with dead stones", *differences)
if len(pairs) < GAMES or agreements < FEWEST_AGREEMENTS:
    sys.exit(f"{FEWEST_AGREEMENTS} of {GAMES} must agree")
