"""An assistant that remembers you from one run to the next. It needs a running service, and no model key.

python assistant.py "I moved to Lisbon last week."
python assistant.py "Where do I live?"
"""

import sys
import uuid

import stemma

USER = "Emma"


def answer(context: str, message: str) -> str:
    """Stand in for a language model, which would get `context` in its system prompt."""
    if not message.endswith(("?", "？")):
        return "Noted."
    return f"This is what I remember:\n{context}" if context else "You have not told me yet."


def main() -> None:
    message = " ".join(sys.argv[1:]) or input("You: ")
    with stemma.Client() as client:
        memory = client.namespace("assistant")
        print(answer(memory.context(message, subject=USER).text, message))

        chat = f"chat-{uuid.uuid4().hex[:8]}"
        for fact in memory.append_messages(chat, [{"role": "user", "content": message}], user=USER).facts:
            print(f"(learnt from {chat}: {fact.text})")


if __name__ == "__main__":
    main()
