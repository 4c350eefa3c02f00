"""NLI cross-encoders: their checkpoints, and running them. Libraries load only when a pair must be scored."""

import os

# Both libraries read these once, when they are imported. Child processes inherit them.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
