_target_: large
model: MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli
revision: null
labels: null
precision: fast  # or full
device: auto
max_tokens: null
excerpts: 3
threshold: null
