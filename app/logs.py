import logging


def start_logging() -> None:
    logging.basicConfig(
        level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    for ours in ("app", "workers"):
        logging.getLogger(ours).setLevel(logging.INFO)
