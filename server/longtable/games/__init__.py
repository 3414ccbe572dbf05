"""The bundled games. Each registers by entry point, as any other game does."""
