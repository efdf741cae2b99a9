"""Camera set-ups: their reference view, masks, scale and detector."""
