"""Which question a step that is due gets."""

from core.game.due import Step
from tui.dashboard.prompts.steps import LocateStep, ObjectivesStep, StepPrompt, YesOrNoStep
from tui.dashboard.session import Session


def prompt_for(session: Session, step: Step) -> StepPrompt:
    command = f"{step.verb} {step.subject}"
    if step.verb == "objectives":
        return ObjectivesStep(step)
    if step.verb == "locate":
        return LocateStep(step)
    if step.verb == "agree":
        return YesOrNoStep(step, "y or 0", {"y": ("agree", "agree"), "0": ("decline", "decline")})
    if step.verb == "rout":
        answers = {"y": ("it routs", f"{command} yes"), "0": ("in range", f"{command} no")}
        return YesOrNoStep(step, "out of command range", answers)
    # These bring in all the rules of play, which a first frame seldom needs.
    from core.controller.actions.morale import NeedWanted
    from tui.dashboard.prompts.dice_step import DiceStep

    if step.verb == "blast":
        from tui.dashboard.prompts.blast import BlastStep

        return BlastStep(session, step)
    try:
        return DiceStep(session, step)
    except NeedWanted:
        answers = {"y": ("passed", f"{command} passes"), "0": ("not", f"{command} fails")}
        return YesOrNoStep(step, "test, no Morale given", answers)
