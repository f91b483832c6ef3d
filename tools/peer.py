"""Times nonebot-plugin-handle on the games in standard input, and prints its figures as JSON.

A line is a game: the answer and then its guesses. The benchmark installs the plug-in and runs this.
"""

import importlib
import json
import resource
import sys
import time
import warnings


def main() -> None:
    """Scores and draws every guess, as the plug-in does for a chat."""
    warnings.simplefilter("ignore")
    nonebot = importlib.import_module("nonebot")
    nonebot.init(driver="~none", log_level="ERROR")
    nonebot.load_plugin("nonebot_plugin_handle")
    handle = importlib.import_module("nonebot_plugin_handle.data_source").Handle
    seconds, guesses = 0.0, 0
    for line in sys.stdin:
        answer, *words = line.split()
        game = handle(answer, "")
        began = time.process_time()
        for word in words:
            game.guess(word)
            picture = game.draw()
        seconds += time.process_time() - began
        guesses += len(words)
    size = importlib.import_module("PIL.Image").open(picture).size
    figures = {
        "ms": 1000 * seconds / guesses,
        "pixels": f"{size[0]} x {size[1]}",
        "kb": len(picture.getvalue()) // 1000,
        "mib": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
