"""How work is carried out: arrays, compiled kernels, worker processes and progress bars."""
