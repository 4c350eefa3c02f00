_target_: neural
model: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli  # a name on the Hugging Face Hub, or a folder
revision: null
labels: null
precision: fast  # or full
device: auto
max_tokens: null
excerpts: 3
threshold: null
