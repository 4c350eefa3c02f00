"""The Hydra application: configuration, runs, sweeps and tracking."""
