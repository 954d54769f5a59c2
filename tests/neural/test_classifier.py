import torch
from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

from argrecon.neural.classifier import classify


def test_narrowed_positions_padding_and_label_order_change_no_logit():
    torch.manual_seed(0)
    config = DebertaV2Config(
        vocab_size=50,
        hidden_size=16,
        pooler_hidden_size=16,
        intermediate_size=16,
        num_hidden_layers=2,
        num_attention_heads=2,
        initializer_range=0.5,
        relative_attention=True,
        position_buckets=16,
        pos_att_type=["p2c", "c2p"],
        id2label={0: "CONTRADICTION", 1: "NEUTRAL", 2: "ENTAILMENT"},
    )
    model = DebertaV2ForSequenceClassification(config).eval()
    rows = [torch.randint(1, 50, (length,)).tolist() for length in (5, 12, 40)]
    plain = torch.cat([model(torch.tensor([row])).logits.flip(1) for row in rows])
    for count in (1, 2, 3):
        torch.testing.assert_close(classify(model, rows[:count]), plain[:count], atol=1e-4, rtol=1e-4)
