"""MediaPipe Hands over every frame of a video, for tracking.py to run in MediaPipe's environment.

Prints the frames, the seconds and the seconds of CPU time.
"""

import sys
import time

import cv2
from mediapipe.python.solutions.hands import Hands

capture, frames = cv2.VideoCapture(sys.argv[1]), 0
with Hands(max_num_hands=2) as hands:
    started, spent = time.perf_counter(), time.process_time()
    while (picture := capture.read()[1]) is not None:
        hands.process(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))
        frames += 1
    print(frames, time.perf_counter() - started, time.process_time() - spent)
