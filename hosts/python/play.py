#!/usr/bin/env python3
"""Plays a project through `weft serve`, with one verb of its own. Usage: play.py FOLDER"""

import json
import subprocess
import sys
from datetime import datetime
from typing import Any

engine = subprocess.Popen(["weft", "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")


def send(op: str, **fields: Any) -> Any:
    assert engine.stdin and engine.stdout
    print(json.dumps({"op": op, **fields}), file=engine.stdin, flush=True)
    reply = json.loads(engine.stdout.readline())
    if "call" in reply:  # a script calls the verb, and the reply to the answer is this request's
        return send("engine.return", answer={"value": datetime.now().hour})
    if "error" in reply:
        sys.exit(reply["error"])
    return reply.get("result")


send("engine.hello", version=1)
send("engine.declare", verb={"name": "hour", "query": True, "results": [{"name": "result", "type": "number"}]})
project = send("engine.load", folder=sys.argv[1])
game = send("project.newGame", project=project, options={"headless": True})
send("game.begin", game=game)
while event := send("game.next", game=game):
    if event["kind"] == "line":
        print(f"{event['speaker']}: {event['text']}" if event["speaker"] else event["text"])
    elif event["kind"] == "choices":
        for number, option in enumerate(event["options"], 1):
            print(f"  {number}. {option['text']}")
        send("story.pick", game=game, story=event["story"], index=int(input("? ")) - 1)
    elif "input" in event:
        send("story.answer", game=game, story=event["story"], text=input(event["input"]["prompt"] + " "))
    elif event["kind"] == "error":
        sys.exit(event["problem"]["message"])
