"""Teaching a detector from labelled pictures, and scoring what it learnt."""
