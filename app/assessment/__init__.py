"""From a session's measurements to ratings, scores, progress, reports and exports."""
