"""A Bomb bot, with the faults and quirks that its arguments name."""

import json
import os
import socket
import sys
import time

TRAITS = set(sys.argv[1:])
has = TRAITS.__contains__
unsent = []


def connect():
    fixed = [trait[5:] for trait in TRAITS if trait.startswith("port=")]
    port = fixed[0] if fixed else os.environ.get("BOMB_PORT")
    if port is None or has("stdio-only"):
        return
    server = socket.create_connection(("127.0.0.1", int(port)))
    os.dup2(server.fileno(), 0)
    os.dup2(server.fileno(), 1)


def send(line):
    unsent.append(line if has("no-newline") else line + "\n")
    if not has("no-flush"):
        flush()


def flush():
    os.write(1, "".join(unsent).encode())
    unsent.clear()


def lines():
    rest = ""
    while data := os.read(0, 1 << 16).decode():
        *whole, rest = (rest + data).split("\n")
        if has("whole-reads"):
            rest = ""
        yield from whole[:1] if has("first-message") else whole


def kind_of(line):
    if has("json") or has("unasked-json"):
        return json.loads(line)["type"]
    kinds = {"ENDMAP": "status update", "DEAD": "dead", "ENDOFROUND": "round end"}
    return kinds.get(line)


def answer(count, line):
    if has("late-name"):
        send("NAME Late")
    if has("slow"):
        time.sleep(0.5)
    if has("fears-bombs") and '"state"' in line:
        raise KeyError("fuse")
    if has("debug"):
        send("thinking hard")
    if has("talks"):
        send(f"SAY tick {count}\n")
    if has("twice"):
        send("LEFT")
    if not (has("skips") and count % 3 == 0):
        send("up" if has("lower-case") else "STAY" if has("unknown") else "BOMB")


def main():
    time.sleep(1.2 * has("slow-start"))
    if has("never-connects"):
        return
    connect()
    if not has("no-name") and not has("late-name"):
        send("NAME Planted")
    if has("json"):
        send("JSON")
    count = 0
    for line in lines():
        kind = kind_of(line)
        if kind == "status update":
            count += 1
            answer(count, line)
        elif kind and has("leaves-at-" + kind.replace(" ", "-")):
            return
        elif kind and has("answers-all"):
            send("WAIT")
    flush()
    time.sleep(1000 * has("stays"))
    if has("crashes-at-close"):
        raise EOFError


main()
