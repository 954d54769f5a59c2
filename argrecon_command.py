"""Starts the ``argrecon`` command. It stands outside the package, so that it runs before any slow import."""

import gc
import signal


def main() -> None:
    # Until there is something to tidy up, Ctrl-C just ends the process. In an import it would give a traceback.
    if (handler := signal.getsignal(signal.SIGINT)) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.disable()  # importing makes no garbage
    from argrecon import cli

    gc.freeze()  # and what is imported lives to the end, so the collector need not scan it, now or at exit
    gc.enable()
    signal.signal(signal.SIGINT, handler)
    cli.main()
