"""Tables of shortcuts, with which tests choose the searches that answer."""

from collections import Counter

from gridescape.engine.shortcuts import TABLE

NAMES = [shortcut.name for row in TABLE.values() for shortcut in row]


def eager(names, answered=None):
    """Only these shortcuts, tried wherever they may be. `answered` counts each one's answers."""
    answered = Counter() if answered is None else answered

    def counted(shortcut):
        def answer(*arguments):
            result = shortcut.answer(*arguments)
            answered[shortcut.name] += 1
            return result

        return shortcut._replace(answer=answer, pays=lambda world: True)

    return {
        question: [counted(shortcut) for shortcut in row if shortcut.name in names]
        for question, row in TABLE.items()
    }


TABLES = {"as shipped": TABLE, "none": {}, "all": eager(NAMES)}
