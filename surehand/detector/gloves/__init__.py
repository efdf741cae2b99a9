"""Artificial gloves: painted on outlined hands, or modelled on their landmarks."""
