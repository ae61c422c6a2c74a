"""Writes a tiny Llama model in Hugging Face's format, whose weights every float type holds exactly.

usage: tiny_llama.py FOLDER
"""

import json
import math
import random
import struct
import sys
from pathlib import Path

CONFIG = {
    "model_type": "llama",
    "vocab_size": 8,
    "hidden_size": 12,
    "intermediate_size": 20,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "head_dim": 8,
    "rms_norm_eps": 1e-5,
    "max_position_embeddings": 128,
    "tie_word_embeddings": False,
    "rope_theta": 100.0,
    "rope_scaling": {
        "rope_type": "llama3",
        "factor": 4.0,
        "low_freq_factor": 1.0,
        "high_freq_factor": 4.0,
        "original_max_position_embeddings": 32,
    },
}
LAYER = {
    "input_layernorm": [12],
    "self_attn.q_proj": [32, 12],
    "self_attn.k_proj": [16, 12],
    "self_attn.v_proj": [16, 12],
    "self_attn.o_proj": [12, 32],
    "post_attention_layernorm": [12],
    "mlp.gate_proj": [20, 12],
    "mlp.up_proj": [20, 12],
    "mlp.down_proj": [12, 20],
}
SHAPES = {"model.embed_tokens": [8, 12], "model.norm": [12], "lm_head": [8, 12]} | {
    f"model.layers.{layer}.{name}": shape for layer in range(2) for name, shape in LAYER.items()
}
ENCODINGS = {
    "F32": lambda value: struct.pack("<f", value),
    "F16": lambda value: struct.pack("<e", value),
    "BF16": lambda value: struct.pack("<f", value)[2:],
}


def write_file(path, names, kind):
    header, data = {"__metadata__": {"format": "pt"}}, b""
    for name in names:
        shape, start, chance = SHAPES[name], len(data), random.Random(name)
        centre = 1 if len(shape) == 1 else 0
        data += b"".join(
            ENCODINGS[kind](centre + int(chance.random() * 64 - 32) / 64)
            for _ in range(math.prod(shape))
        )
        header[f"{name}.weight"] = {
            "dtype": kind,
            "shape": shape,
            "data_offsets": [start, len(data)],
        }
    text = json.dumps(header).encode()
    path.write_bytes(struct.pack("<Q", len(text)) + text + data)


def write(folder, kinds=("BF16",), **changes):
    """Deals the tensors out to one file for each type in `kinds`."""
    folder.mkdir(exist_ok=True)
    (folder / "config.json").write_text(json.dumps(CONFIG | changes))
    for number, kind in enumerate(kinds):
        name = "model" if len(kinds) == 1 else f"model-{number}"
        write_file(folder / f"{name}.safetensors", list(SHAPES)[number :: len(kinds)], kind)
    return folder


if __name__ == "__main__":
    write(Path(sys.argv[1]))
