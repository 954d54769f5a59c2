"""A language model behind an OpenAI-compatible server, such as vLLM, Ollama, llama.cpp or DeepSeek."""
