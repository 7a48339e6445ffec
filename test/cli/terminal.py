"""terminal.py INTERACTIONS COMMAND...: runs COMMAND on a pseudo-terminal of its own.

INTERACTIONS is JSON, [[prompt, keys], ...]. Prints JSON: the status, the terminal's output, and
whether its modes were restored.
"""

import fcntl
import json
import os
import select
import signal
import subprocess
import sys
import termios

controller, terminal = os.openpty()
initial_modes = termios.tcgetattr(terminal)


def acquire_controlling_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)


child = subprocess.Popen(
    sys.argv[2:],
    stdin=terminal,
    stdout=terminal,
    stderr=terminal,
    start_new_session=True,
    preexec_fn=acquire_controlling_terminal,
)
interactions = json.loads(sys.argv[1])
screen = b""
search_offset = 0
while True:
    has_exited = child.poll() is not None
    if select.select([controller], [], [], 0.05)[0]:
        screen += os.read(controller, 65536)
    elif has_exited:
        break
    if interactions and interactions[0][0].encode() in screen[search_offset:]:
        search_offset = len(screen)
        os.write(controller, interactions.pop(0)[1].encode())

status = child.returncode
result = {
    "status": status if status >= 0 else signal.Signals(-status).name,
    "screen": screen.decode(errors="replace"),
    "modesRestored": termios.tcgetattr(terminal) == initial_modes,
}
print(json.dumps(result))
