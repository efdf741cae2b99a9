"""Camera set-ups: the reference view, masks and scale."""
