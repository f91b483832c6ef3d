"""Prints the model that nonebot-adapter-onebot chooses for each OneBot v11 event in standard input.

A line is one event as JSON. For a message, the types of its segments follow the model's name.
The wire tests run this on their stand-in's events.
"""

import importlib
import json
import sys


def main() -> None:
    """Parses each event. The adapter falls back to a more general model if a field is wrong."""
    importlib.import_module("nonebot.log").logger.remove()
    adapter = importlib.import_module("nonebot.adapters.onebot.v11").Adapter
    for line in sys.stdin.buffer:
        event = adapter.json_to_event(json.loads(line))
        segments = event.message if event.post_type == "message" else []
        print(type(event).__name__, *(segment.type for segment in segments))


if __name__ == "__main__":
    main()
