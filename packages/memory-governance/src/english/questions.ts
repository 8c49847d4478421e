// What can be asked of one sentence. Finding rules and judging their risk both ask here, so they cannot disagree.

/** A pattern that ignores case, from its alternatives. */
export const pattern = (...alternatives: string[]): RegExp => new RegExp(alternatives.join("|"), "i");

const asks = (...alternatives: string[]): ((sentence: string) => boolean) => {
  const compiled = pattern(...alternatives);
  return (sentence) => compiled.test(sentence);
};

/** The ways to say that what follows is meant to last. */
export const FROM_NOW_ON =
  "(?:from now on|from here on(?: out)?|(?:going|moving) forward(?! with)|henceforth|(?:in|for) (?:the )?future|as a (?:general )?rule)";

const PART_OF_A_TASK =
  "(?:task|change|pr|one|session|chat|conversation|file|function|method|class|component|test|script|ticket|fix|bug|" +
  "refactor|migration|endpoint|case|commit|branch|page|loop|query|run|step|line|module|handler)";

/** "Skip the linter for now." */
export const isForTheMoment = asks(
  "\\bfor (?:now|the moment|the time being|the demo|the rest of)\\b",
  "\\b(?:right now|at the moment|today|tonight|tomorrow|yesterday|yet|temporar\\w+|until|while (?:i|we))\\b",
  "\\bthis (?:time|once|week|morning)\\b",
  `\\b(?:this|that|these|those) (?!repo |project |codebase )(?:\\w+ )?${PART_OF_A_TASK}s?\\b`,
);

/** "The call is at three." */
export const isAppointment = asks("\\bin \\w+ (?:minutes|hours)\\b", "\\b(?:call|meeting|demo) is (?:at|in)\\b");

/** "Maybe use tabs." */
export const hedges = asks("\\b(?:maybe|perhaps|probably)\\b");

/** A guess, a plan, a joke or hearsay: "I think we could use tabs". */
export const isMusing = asks(
  "\\b(?:might|(?:we|you|i) (?:could|may|will)|(?:we|i)'ll|would be (?:nice|good)|someday)\\b",
  "\\b(?:i (?:think|guess|wonder|suppose|wish)|not sure)\\b",
  "\\b(?:lol|lmao|haha\\w*|jk)\\b|/s$|😂|🤣|🙃",
  "\\b(?:they say|they said|used to|is (?:a |an )?(?:bad|terrible|silly|outdated|wrong))\\b",
);

/** "Should we use tabs", with or without its mark. */
export const isQuestion = asks(
  "\\?",
  "^(?:do|does|did|should|shall|is|are|can|could|would|will) (?:we|you|i|it|they)\\b",
  "^(?:why|how|what|which|who)\\b",
);

const VERB_BEFORE_PRONOUN = "(?:do|doing|use|using|say|like|touch|change|prefer|avoid|call|put|keep|run|make|write)";

/** "Never do that." What such a word stands for is in the conversation, and would not be in the record. */
export const pointsBack = asks(
  `^(?:\\S+ ){0,6}?${VERB_BEFORE_PRONOUN} (?:it|that|this|those|these|them)\\b(?! (?:repo|project|codebase))`,
  "\\bthe (?:first|second|third|other|same) (?:one|option|approach|version|way)\\b",
  "\\b(?:the (?:latter|former)|option \\w|like (?:this|that)|(?:this|that) way)\\b",
);

/** "It needs Docker." The subject may be in an earlier sentence. */
export const hasPronounSubject = asks(
  "^(?:it|they|that|this(?! (?:repo|project|codebase)))\\b",
  "^(?:\\S+ ){0,4}?about (?:it|that|this|those|these|them)\\b(?! (?:repo|project|codebase))",
);

/** "Use the map in parse()" names a thing in the task at hand. "Use pnpm, not npm" does not. */
export const namesParticularThing = asks(
  "\\b(?:the|this(?! (?:repo|project|codebase|team))|that|these|those|your|it|there|line \\d+)\\b",
  "\\w\\(\\)",
);

/** "Whenever you get a chance" only sounds like a rule. */
export const isIdiom = asks(
  "\\bwhenever you(?:'re| are| can\\b| like\\b| want\\b| need (?:help|assistance|me|anything))",
  "\\bwhenever you (?:get|have) (?:a |the )?(?:chance|time|moment|minute|sec)",
  "\\bnever say never\\b",
);

/** It goes on to ask for something now, or to report what is amiss. */
export const goesOnToTask = asks(
  "\\b(?:let'?s|by now|try again)\\b",
  "[,;] (?:(?:please|so|and|then|can you) )*(?:add|fix|check|try|restart|remove|delete|update|change|look|find) (?:it|that|this|them|again|at|why)\\b",
  "\\b(?:but|hence|yet|which (?:is|explains)|that's why|and (?:here|now|still))\\b",
);

/** "No, I told you to use tabs." */
export const opensAsCorrection = asks(
  "^(?:no+\\b|nope|wrong|actually|again|ugh|argh|that's (?:wrong|not)|for the last|(?:please )?(?:stop|quit))",
  "^(?:as |like )?i(?:'ve)? (?:already )?(?:told|said)",
);

/** "The README says…". What follows may be someone else's words. */
export const reportsSpeech = asks("\\b(?:says?|said|wrote|claims?|suggest(?:s|ed)|suppose|imagine|pretend)\\b");

/** "Just kidding." It takes back the sentence before it. */
export const takesBack = asks(
  "^(?:(?:just )?kidding|jk|never ?mind|scratch that|(?:ignore|forget|disregard) (?:that|this|what i))",
  "^(?:actually|wait),? (?:no|never ?mind|scratch|ignore|forget)",
  "^(?:(?:is|isn't) (?:that|this) |(?:that|this)(?:'s| is| was) (?:what|wrong|outdated|from))",
  "^(?:i disagree|thoughts\\?|agree\\?)",
);

/** "Except in tests." It may narrow the sentence before it, or cast doubt on it. */
export const qualifies = asks(
  "^(?:but|except|unless|however|although|though|or\\b|just for|only (?:if|when|for|in|on|this|joking|kidding)\\b)",
  "^(?:actually|wait|no\\b(?! \\w+s\\b)|not\\b|nope|scratch|ignore|forget|disregard|is (?:that|this)|i don['’]t agree)",
  "^(?:that|this|which|it)(?:['’]s| is| was) (?:wrong|not|bad|false|old|outdated|what)",
);

/** "Push to main" means nothing good without the heading "Never" above it. */
export const isForbiddingHeading = asks(
  "\\b(?:never|not|no|avoid|forbidden|banned|deprecated|obsolete|rejected|wrong)\\b",
  "n['’]ts?\\b",
);
