"""Sensory gloves: reading, repetitions, features, recording and simulation."""
