hydra:
  runtime:
    cwd: /home/ada/project
    output_dir: /home/ada/project/run
