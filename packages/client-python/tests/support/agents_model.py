import uuid

from agents.testing import ModelStep, ScriptedModel, assistant_message, function_call


def scripted_model(script=()):
    """In each user's turn it makes the tool calls of `script`, one a step, and then answers."""

    def respond(call):
        step = 0
        for item in call.input:
            step = 0 if item.get("role") == "user" else step + (item.get("type") == "function_call")
        if step >= len(script):
            return [assistant_message("Done.")]
        name, arguments = script[step]
        return [function_call(name, arguments, call_id=str(uuid.uuid4()))]

    return ScriptedModel([ModelStep.respond(respond)] * 20)
