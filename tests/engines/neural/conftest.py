import shutil

import pytest

from textent.neural.checkpoint import find_checkpoint
from textent.neural.models import SMALL


@pytest.fixture(autouse=True)
def score_cache(tmp_path, monkeypatch):
    """Each test scores its own pairs."""
    pytest.importorskip("transformers", reason="the extra `neural` is not installed")
    monkeypatch.setattr("textent.resources.content_cache.cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def small_folder():
    pytest.importorskip("transformers", reason="the extra `neural` is not installed")
    return find_checkpoint(SMALL, None, None).folder()


@pytest.fixture(scope="session")
def plain_probabilities():
    """The oracle: transformers as its users call it, one pair at a time, by the model's own label names."""

    def score(folder, pairs):
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32)
        tokenizer = AutoTokenizer.from_pretrained(folder)
        with torch.inference_mode():
            rows = [model(**tokenizer(*pair[:2], return_tensors="pt")).logits.softmax(1)[0] for pair in pairs]
        return [dict(zip(model.config.id2label.values(), row.tolist(), strict=True)) for row in rows]

    return score


@pytest.fixture
def toy_model(tmp_path):
    """Saves a model with random weights and a tokenizer of single letters, and returns its folder."""

    def save(labels, family="bert", seed=0, **settings):
        import torch
        from transformers import AutoConfig, AutoModelForSequenceClassification, BertTokenizer

        folder = tmp_path / "toy"
        shutil.rmtree(folder, ignore_errors=True)
        letters = "abcdefghijklmnopqrstuvwxyz"
        words = [
            "[CLS]",
            "[PAD]",
            "[SEP]",
            "[UNK]",
            "[MASK]",
            *letters,
            *(f"##{letter}" for letter in letters),
        ]
        tokenizer = BertTokenizer(vocab={word: number for number, word in enumerate(words)})
        if family != "bert":
            tokenizer.model_input_names = ["input_ids", "attention_mask"]
            tokenizer.init_kwargs["model_input_names"] = tokenizer.model_input_names
        sizes = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
        config = AutoConfig.for_model(
            family,
            vocab_size=len(words),
            pad_token_id=1,
            id2label=dict(enumerate(labels)),
            initializer_range=0.1,
            max_position_embeddings=128,
            **sizes | settings,
        )
        torch.manual_seed(seed)
        AutoModelForSequenceClassification.from_config(config).save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        return folder

    return save
