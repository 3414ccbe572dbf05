"""Loaded tables: command queues, following the log, fan-out and bots."""
