"""Teaching a detector from labelled datasets, and comparing what it learnt."""
