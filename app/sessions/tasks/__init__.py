"""The exercises that subjects perform."""
