name: memhtml
description: Long-term memory
provides_hooks:
  - pre_llm_call
  - post_llm_call
