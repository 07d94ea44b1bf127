"""Run a Dask scheduler, a Dask worker or fourfold, in a process that cannot reach past 127.0.0.1."""

import asyncio
import os
import sys

HOST = "127.0.0.1"


def refuse_other_hosts(event, arguments):
    if event in ("socket.connect", "socket.bind", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if host not in (HOST, "::1"):
        print(f"{event} was about to use {host!r}", file=sys.stderr, flush=True)
        os._exit(99)


async def serve(role, address=None):
    from distributed import Scheduler, Worker

    quiet = {"host": HOST, "port": 0, "dashboard": False, "dashboard_address": f"{HOST}:0"}
    async with Scheduler(**quiet) if role == "scheduler" else Worker(address, nthreads=1, **quiet) as node:
        print(node.address, flush=True)
        await node.finished()


if __name__ == "__main__":
    sys.addaudithook(refuse_other_hosts)
    if sys.argv[1] == "fourfold":
        from fourfold.cli import main

        main(sys.argv[2:])
    else:
        asyncio.run(serve(*sys.argv[1:]))
