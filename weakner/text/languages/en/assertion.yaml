# docs/assertion.md explains each key. Matching ignores case, hyphens and plurals, and takes the longest phrase.
# `not yet| seen|found` stands for four phrases: a bar separates a word's alternatives, of which one may be empty.

negated:
  prefix: [non]
  just_before: [not, absent, negative, neg, zero, "(-)", -ve, resolved, no longer, never, isn't|wasn't|aren't|weren't]
  before:
    - "no"
    - neither|nor|nil|without|w/o
    - deny|denied|denying
    - deny|denied the| following symptoms|
    - negative|neg|unremarkable|-ve for
    - free|absence|lack|resolution|devoid|clear of
    - none of
    - ruled out for|
    - excluded
    - rather than
    - instead of
    - not|never have|had|having|experience|experienced|experiencing|develop|developed|exhibit|exhibited|suffered
    - not show|shown|showing|reveal|revealed|demonstrate|demonstrated|detect|identify|find|see|appreciate|feel
    - not report|reported|endorse|describe|notice|noticed|note|recall|display|indicate|suggest|support|disclose
    - not reporting|noticing|describing|endorsing|feeling|exhibiting|demonstrating
    - not complain|complained|complaining|suffer of|from
    - not|never been| diagnosed|associated|accompanied|complicated|consistent|compatible with|by
    - not suggestive|indicative|typical of
    - not appear|seem|known|felt|thought to be|have|represent
    - not take|taking|use|using|require|need|receive|in|on
    - not any
    - never been|taken|used
    - no longer has|have|having|takes|taking|on
    - fail|failed to show|reveal|demonstrate|detect|identify
    - didn't|doesn't|don't have|show|reveal|report|notice|feel|experience|take|see
    - hasn't|haven't|hadn't had|noticed|experienced
  just_after: [free, "(-)", -ve, neg]
  after:
    - absent|negative|denied|excluded|resolved|disappeared|subsided|undetectable|nonreactive
    - ruled out
    - not been| seen|present|found|identified|detected|noted|observed|appreciated|visualized|demonstrated|evident
    - not been| reported|elicited|palpable|palpated|heard|visible|apparent|recurred|detectable
    - no longer present|seen|visible|evident|identified|visualized
    - non reactive
  answers: ["no", none, nil, never, negative, neg, absent, deny|denied, none noted|seen|known|reported, not present]
  until:
    - positive|significant|notable|remarkable for
    - complain|complained|complaining|complaint of|
    - admit|admitted|admits to
    - endorse|endorsed|only|just|still|yes|plus
    - c/o
    - presence of
    - "+"
    - "(+)"
  pauses:
    - with|after|before|during|following|since|when|while|until|upon|from|despite|given|if|unless|at
    - due|secondary|related|prior|owing|attributable to
    - because of
    - change|improvement|increase|decrease|relief|response|worsening|progression in|of|from|to
    - in the| setting|context of
    - for his|her|their|the|this
    - in|of|to|with|from his|her|their|this
    - in|on|within|with|from the
  contrasts:
    - mild|mildly|moderate|moderately|severe|slight|slightly|minimal|trace|small|marked|some|occasional
    - normal|good|stable|intact|positive|regular|soft|clear|supple|unchanged|persistent|chronic|known
    - a|an|the|his|her|their
  needs_or: [without, w/o, rather than, instead of]
  not_after: [gram, whether or, if, triple, false, coagulase, rh]

uncertain:
  just_before: [possible, probable, presumed, presumptive, suspected, questionable, equivocal, potential, query, "?",
                unlikely, doubtful, apparent, versus, vs, vs., "+/-"]
  before:
    - possibly|probably|presumably|perhaps|maybe
    - most|more|less| likely
    - likely due|secondary|related to
    - likely represent|representing|reflect|reflecting|be|has|from
    - may|might|could also| be|have|represent|reflect|indicate|suggest
    - suspect|suspecting|suggest|suggesting|favor|favoring|favored|consider|whether
    - suspicion|possibility|question|suggestion|likelihood of|for
    - suspicious|concerning|concern|worrisome|suggestive for|of|about
    - concern|concerned|suspicion that
    - suspected of|to
    - thought|felt|believed|presumed to be|have|represent
    - rule|ruling out
    - to exclude
    - r/o
    - cannot|can't exclude
    - cannot|can't rule out
    - not entirely|completely| exclude
    - not entirely|completely| rule out
    - evaluate|evaluated|evaluation|assess|screen|screening|check for
    - differential diagnosis|
    - ddx
    - if|unless
    - in case of
    - risk of|for
    - risk include|including
    - but not limited to
    - monitor|watch|observe for
    - to prevent|avoid
    - prevention of
    - unclear|uncertain|unsure if|whether
  just_after: ["?", versus, vs, vs.]
  after:
    - suspected|possible|probable|likely|unlikely|questionable|doubtful|considered|favored|equivocal
    - most|more|less likely
    - a possibility|consideration
    - cannot|can't|not be|been| entirely|completely|definitely| excluded
    - cannot|can't|not be|been| entirely|completely|definitely| ruled out
    - not yet| been| confirmed
    - to|should|must be excluded|considered
    - to|should|must be ruled out
    - may|might|could be present
  answers: [unknown, unsure, unclear, uncertain, maybe, possibly, "?"]
  until: [confirmed, definite, known]
  pauses:
    - after|before|during|following|since|when|while|given|despite|with|on
    - because of
    - in the| setting|context of
    - for|of|in|to his|her|their|this
  contrasts: [his|her|their|the]
  needs_or: [likely]
  not_after: [as, if, when, whenever, where]

historical:
  sections: [past_medical_history, past_surgical_history, family_history, social_history, allergies]
  just_before: [previous, prior, past, former, old, remote, healed, ex, childhood]
  before:
    - history|hx|pmh|pmhx|psh|antecedent
    - history|hx of
    - h/o
    - history|hx|pmh significant|notable|remarkable|positive for
    - past medical|surgical history of|
    - personal history of|
    - previous|prior|past episode|diagnosis of
    - status post
    - s/p
    - previously diagnosed|treated with|for
    - used to have
    - family history of|
    - family history|hx significant|notable|remarkable|positive for
  just_after: [history, hx]
  clause_before: [previously, formerly, in the past, years ago|earlier|previously, as a child]
  clause_after: [in the past, years ago|earlier|previously, as a child|teenager, in|during childhood|infancy]
  answers: [previous, past, former, remote, old]
  until:
    - present|presented|presenting|admitted|referred|comes|came|brought|transferred|returns
    - now|today|currently|current|recently|new|since|began|started|onset|but|however
    - complain|complained|complaining of
  not_after: [hour, day, week, month, year, natural, social, clinical, recent]

family:
  sections: [family_history]
  clause_before:
    - &relatives mother|father|mom|dad|parent|brother|sister|sibling|son|daughter|aunt|uncle|cousin|niece|nephew
    - &others grandmother|grandfather|grandparent|grandma|grandpa|wife|husband|spouse|partner|friend|roommate|relatives
    - family member
    - his|her|their children|child|twin
  before:
    - family|maternal|paternal|familial history|hx of|
    - family history|hx significant|notable|remarkable|positive for
    - fh|fhx
  after:
    - in his|her|the|a|both| mother|father|parent|brother|sister|sibling|son|daughter|aunt|uncle|cousin|family
    - in his|her|the|a| maternal|paternal| grandmother|grandfather|grandparent|aunt|uncle
    - runs|run in his|her|the family
    - in any|other| family members
  answers: [*relatives, *others]
  until:
    - patient|pt|he|she|him|himself|herself|i|we
    - report|reported|state|stated|says|said|notice|noticed|notes|noted|denies|denied|describes|feels|thinks|called
    - brought|present|presented|concerned|worried|asked|found|witnessed|agreed|consented|understood
    - discussed|regarding|informed|explained|counseled|elected|risk
    - not noticed|reported
    - risk of|for|include|including
    - personal|social history of|
  not_after:
    - by|per|to|for|from|told
    - to|for|from|with his|her|their|the
    - by|per|to|from|with the| patient's
    - lives|living|lived|discussed|along|here|spoke with
    - patient|he|she|him|her and

# Phrases that hold a cue and are none.
pseudo:
  - not only|just|necessarily|certain|sure|improve|improved|relieve|relieved|help|tolerate|control|controlled
  - not otherwise specified
  - not yet|fully|completely|entirely| resolved
  - partially|partly|nearly|almost|mostly resolved
  - partial|incomplete resolution of
  - no doubt
  - if his|her|their|your
  - with mom|dad|parents
  - previously healthy|well|fit
  - with or|and without
  - without aura|contrast|difficulty|delay|incident
  - negative pressure|predictive|feedback|inotropic
  - free air|fluid|gas|flap|wall|water|thyroxine|t4|t3|light|fragment
  - nil by mouth
  - clear of the
  - history of the| present|presenting illness|complaint
  - history and physical|examination
  - history taking
  - year|month|week|day|yr old
  - old man|woman|male|female|boy|girl|patient
  - past pointing|few|several|day|week|month|year|two|three
  - the past
  - action|evoked|malignant potential
  - sister mary joseph
  - relative risk|to|afferent|hypotension|rest
  - daughter cell|cyst
  - parent artery|vessel|drug
  - versus|vs host

ends: [but, however, although, though, yet, whereas, except, besides, nevertheless, nonetheless, who, whose, which,
       therefore, thus, hence, so, because, then, other than, apart|aside from, exception of, save for, instead]
verbs:
  - is|are|was|were|am|has|have|had|does|did|will|should|must|he|she|we|they|i|there
  - shows|showed|reveals|revealed|demonstrates|demonstrated|remains|remained|appears|appeared|seems|seemed
  - reports|reported|states|stated|says|said|feels|felt|presented|developed|underwent|received|became|continues
  - continued|required|takes|took|needs|noticed|includes|included|deny|denied|confirmed|died|continue|start|recommend
  - improving|healing|persists
links: [is|are|was|were|has|have|had|be|been|being|remains|remained|appears|seems|came|back|also|all|both|now|then,
        since|subsequently|completely|fully|entirely|essentially|otherwise|again|still|initially|strongly|highly, as well as,
        such as, for example, in particular]
disjunctions: [or, nor, and/or, versus, vs, vs.]
