enabled: true
experiment: textent
store: outputs  # MLFLOW_TRACKING_URI, if set, takes its place
