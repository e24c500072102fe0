"""The only code that changes a game.

An action is one transaction that locks its game, checks who is acting, appends to the log and
queues its notices. It raises a `Refusal`, having changed nothing, when it can't be done.
"""
