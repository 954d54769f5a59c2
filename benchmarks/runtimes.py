"""Time argrecon's runtime beside the other libraries, on SmolLM3-3B and on the judge's base, with batches like ours.

    pip install ctranslate2 gguf llama-cpp-python nncf onnx-ir onnxruntime-genai onnxscript openvino-genai torchao
    python benchmarks/runtimes.py WORK [--only NAME...] [--optimum PATH]

WORK keeps the converted models, about 25 GB. Each runtime converts in one process and is timed in another, once loaded.
OpenVINO's exporter needs an older transformers, so --optimum names an optimum-cli in an environment of its own.
llama.cpp's bindings have no wheel, so pip compiles them.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from argrecon.neural.runtimes.onnx_runtime import threads
from argrecon.neural.store.checkpoint import Checkpoint
from argrecon.neural.store.hub import JUDGE_BASE, LARGE_GENERATOR
from argrecon.neural.store.weights import StoredWeights

os.environ |= {
    "ORT_DISABLE_TELEMETRY": "1",
    "CI": "true",
    "NNCF_CI": "1",
}  # the libraries then report nothing
PROMPTS, PROMPT_TOKENS, NEW_TOKENS, QUESTIONS = 32, 64, 32, 128
GENERATOR, JUDGE = Checkpoint(LARGE_GENERATOR, ""), Checkpoint(JUDGE_BASE, "")
ROWS = Path(__file__).parents[1] / "argrecon/research/data/proposals-dev.jsonl"


def rows():
    return [json.loads(line) for line in ROWS.read_text().splitlines()]


def prompts():
    text = "\n".join(f"{row['premise']} {row['claim']}" for row in rows())
    tokens = Tokenizer.from_file(str(GENERATOR.base / "tokenizer.json")).encode(text).ids
    return np.reshape(tokens[: PROMPTS * PROMPT_TOKENS], (PROMPTS, -1)).tolist()


def questions():
    tokenizer = Tokenizer.from_file(str(JUDGE.base / "tokenizer.json"))
    return sorted((tokenizer.encode(row["premise"], row["rule"]).ids for row in rows()[::4][:QUESTIONS]), key=len)


def padded(classify, size=16):
    """Turn a function of ids and a mask into one of rows."""

    def run(rows):
        batches = (rows[at : at + size] for at in range(0, len(rows), size))
        arrays = (np.array([row + [0] * (len(batch[-1]) - len(row)) for row in batch]) for batch in batches)
        return np.concatenate([classify(ids, (ids != 0).astype(np.int64)) for ids in arrays])

    return run


# Each function converts its model into `folder` unless that is done, loads it, and returns the job to time.


def ours_writes(folder, options):
    from argrecon.neural.runtimes.int8 import beams, llama, session

    model = llama.Llama(GENERATOR.config, session.Session(GENERATOR, llama.build))
    return lambda batch: beams.search(model, batch, 1, (), NEW_TOKENS)


def ours_judges(folder, options):
    from argrecon.neural.runtimes.int8 import deberta, session

    loaded = session.Session(JUDGE, deberta.build)
    return lambda batch: np.array([logits for [logits] in deberta.read(loaded, batch, ["logits"])])


def on_torch(checkpoint, kind, dtype="bfloat16", quantised=False):
    import torch
    import transformers

    torch.set_grad_enabled(False)
    model = getattr(transformers, kind).from_pretrained(checkpoint.base, dtype=dtype)
    if quantised:
        from torchao.quantization import Int8DynamicActivationInt8WeightConfig, quantize_

        quantize_(model.base_model, Int8DynamicActivationInt8WeightConfig())
    return model


def transformers_writes(folder, options, **how):
    import torch

    model = on_torch(GENERATOR, "AutoModelForCausalLM", **how)
    lengths = {"min_new_tokens": NEW_TOKENS, "max_new_tokens": NEW_TOKENS}
    return lambda batch: model.generate(torch.tensor(batch), do_sample=False, use_cache=True, **lengths)


def transformers_judges(folder, options, **how):
    import torch

    model = on_torch(JUDGE, "AutoModelForSequenceClassification", **how)
    return padded(lambda ids, mask: model(torch.tensor(ids), torch.tensor(mask)).logits.float().numpy())


def as_llama(folder):
    """For a converter that fails on SmolLM3, the same weights as a Llama: the same arithmetic, with wrong answers."""
    if not (llama := folder.with_name("as-llama")).exists():
        llama.mkdir()
        for file in [*GENERATOR.base.glob("model*"), GENERATOR.base / "tokenizer.json"]:
            (llama / file.name).symlink_to(file)
        renamed = {"model_type": "llama", "architectures": ["LlamaForCausalLM"]}
        (llama / "config.json").write_text(json.dumps(GENERATOR.config | renamed))
        ends = {"bos_token": "<|begin_of_text|>", "eos_token": "<|im_end|>"}
        (llama / "tokenizer_config.json").write_text(json.dumps({"tokenizer_class": "PreTrainedTokenizerFast", **ends}))
    return llama


def genai_writes(folder, options):
    import onnxruntime_genai as genai

    if not folder.exists():
        builder = [sys.executable, "-m", "onnxruntime_genai.models.builder", "-i", as_llama(folder), "-o", folder]
        more = ["-p", "int4", "-e", "cpu", "-c", folder.parent / "scratch", "--extra_options", "int4_block_size=128"]
        subprocess.run([*builder, *more, "int4_accuracy_level=4", "hf_token=false"], check=True)
    model = genai.Model(str(folder))

    def run(batch):
        settings = genai.GeneratorParams(model)
        length = PROMPT_TOKENS + NEW_TOKENS
        settings.set_search_options(batch_size=len(batch), min_length=length, max_length=length, do_sample=False)
        generator = genai.Generator(model, settings)
        generator.append_tokens(np.array(batch))
        while not generator.is_done():
            generator.generate_next_token()

    return run


def onnx_judges(folder, options):
    from argrecon.neural.runtimes.onnx_runtime import load

    if not folder.exists():
        from onnxruntime.quantization import quantize_dynamic

        quantize_dynamic(exported_judge(folder), folder / "int8.onnx", ["MatMul"], per_channel=True)
    session = load(folder / "int8.onnx")
    return padded(lambda ids, mask: session.run(None, {"ids": ids, "mask": mask})[0])


def exported_judge(folder):
    import torch

    folder.mkdir()
    model, example = (
        on_torch(JUDGE, "AutoModelForSequenceClassification", "float32"),
        torch.ones(2, 9, dtype=torch.long),
    )
    names = {"input_names": ["ids", "mask"], "dynamic_axes": dict.fromkeys(["ids", "mask"], {0: "rows", 1: "length"})}
    torch.onnx.export(model, (example, example), folder / "plain.onnx", dynamo=False, **names)
    return folder / "plain.onnx"


def openvino_writes(folder, options):
    import openvino
    import openvino_genai as genai

    if not folder.exists():
        export = [options.optimum, "export", "openvino", "-m", GENERATOR.base, "--task", "text-generation-with-past"]
        subprocess.run([*export, "--weight-format", "int8", folder], check=True)
    scheduler, settings = genai.SchedulerConfig(), genai.GenerationConfig(max_new_tokens=NEW_TOKENS, ignore_eos=True)
    scheduler.cache_size = 1
    pipeline = genai.ContinuousBatchingPipeline(folder, scheduler, "CPU", {"INFERENCE_NUM_THREADS": threads()})
    return lambda batch: pipeline.generate([openvino.Tensor(np.array([row])) for row in batch], [settings] * len(batch))


def openvino_judges(folder, options):
    import openvino

    if not folder.exists():
        import nncf

        openvino.save_model(nncf.compress_weights(openvino.convert_model(exported_judge(folder))), folder / "int8.xml")
    model = openvino.compile_model(folder / "int8.xml", "CPU", {"INFERENCE_NUM_THREADS": threads()})
    return padded(lambda ids, mask: model([ids, mask])[0])


def ctranslate2_writes(folder, options):
    import ctranslate2

    if not folder.exists():
        ctranslate2.converters.TransformersConverter(str(as_llama(folder)), load_as_float16=True).convert(
            folder, None, "int8"
        )
    model = ctranslate2.Generator(str(folder), compute_type="int8", intra_threads=threads())
    spell = Tokenizer.from_file(str(GENERATOR.base / "tokenizer.json")).id_to_token
    lengths = {"min_length": NEW_TOKENS, "max_length": NEW_TOKENS, "include_prompt_in_result": False}
    return lambda batch: model.generate_batch([list(map(spell, row)) for row in batch], **lengths)


def llama_cpp_writes(folder, options):
    import llama_cpp as llama

    if not folder.exists():
        folder.mkdir()
        write_gguf(folder / "model.gguf")
    model = llama.llama_model_load_from_file(bytes(folder / "model.gguf"), llama.llama_model_default_params())

    def run(batch):
        settings = llama.llama_context_default_params()
        settings.n_seq_max, settings.n_ctx, settings.n_batch = len(batch), 256 * len(batch), PROMPTS * PROMPT_TOKENS
        settings.n_threads = settings.n_threads_batch = threads()
        context, slots = llama.llama_init_from_model(model, settings), llama.llama_batch_init(settings.n_batch, 0, 1)
        for start in [0, *range(PROMPT_TOKENS, PROMPT_TOKENS + NEW_TOKENS - 1)]:
            size = len(batch[0])
            slots.n_tokens = len(batch) * size
            for at, token in enumerate(token for row in batch for token in row):
                slots.token[at], slots.pos[at], slots.logits[at] = token, start + at % size, at % size == size - 1
                slots.n_seq_id[at], slots.seq_id[at][0] = 1, at // size
            assert not llama.llama_decode(context, slots)
            logits = (llama.llama_get_logits_ith(context, (row + 1) * size - 1) for row in range(len(batch)))
            batch = [[np.ctypeslib.as_array(row, [GENERATOR.config["vocab_size"]]).argmax()] for row in logits]
        llama.llama_free(context)

    return run


def write_gguf(file):
    import gguf

    config, kind, writer = GENERATOR.config, gguf.GGMLQuantizationType.Q4_0, gguf.GGUFWriter(file, "smollm3")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])
    writer.add_tokenizer_model("none")
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.SMOLLM3, config["num_hidden_layers"])
    for name, tensor in StoredWeights(GENERATOR.base).items():
        stored = kind if tensor.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(name, [".weight"]), gguf.quantize(tensor, stored), raw_dtype=stored)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()


RUNTIMES = {  # what writes, what judges, and the keywords of both
    "argrecon": (ours_writes, ours_judges, {}),
    "ctranslate2-int8": (ctranslate2_writes, None, {}),
    "llama.cpp-q4": (llama_cpp_writes, None, {}),
    "onnxruntime": (genai_writes, onnx_judges, {}),
    "openvino-int8": (openvino_writes, openvino_judges, {}),
    "torchao-int8": (transformers_writes, transformers_judges, {"quantised": True}),
    "transformers-bf16": (transformers_writes, transformers_judges, {}),
    "transformers-fp32": (None, transformers_judges, {"dtype": "float32"}),
}


def child(options, name, role, stage):
    *loaders, keywords = RUNTIMES[name]
    job = loaders[int(role)](options.work / f"{name}-{role}", options, **keywords)
    if stage == "time":
        batch = questions() if int(role) else prompts()
        job(batch[:1])
        start = time.perf_counter()
        result = job(batch)
        seconds = time.perf_counter() - start
        memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(json.dumps([seconds, memory / 2**20, result.tolist() if int(role) else None]))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", nargs="+", choices=RUNTIMES, default=list(RUNTIMES))
    parser.add_argument("--optimum", default="optimum-cli")
    parser.add_argument("--child", nargs=3, help=argparse.SUPPRESS)
    options = parser.parse_args()
    options.work.mkdir(exist_ok=True)
    if options.child:
        sys.exit(child(options, *options.child))

    def measured(name, role):
        if not RUNTIMES[name][role]:
            return None
        command = [sys.executable, *sys.argv, "--child", name, str(role)]
        if not (name.startswith("t") or (options.work / f"{name}-{role}").exists()):  # torch converts as it loads
            subprocess.run([*command, "convert"], check=True, stdout=sys.stderr)
        return json.loads(subprocess.check_output([*command, "time"]).splitlines()[-1])

    def probabilities(logits):
        return np.exp(logits) / np.exp(logits).sum(1, keepdims=True)

    reference = measured("transformers-fp32", 1)
    print("| Runtime | Generator | Memory | Judge | Largest change of a probability |\n|---|--:|--:|--:|--:|")
    for name in options.only:
        wrote, judged = measured(name, 0), reference if name == "transformers-fp32" else measured(name, 1)
        cells = [f"{wrote[0]:.1f} s", f"{wrote[1]:.1f} GB"] if wrote else ["", ""]
        change = judged and abs(probabilities(judged[2]) - probabilities(reference[2])).max()
        cells += [f"{judged[0]:.1f} s", f"{change:.2f}"] if judged else ["", ""]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
