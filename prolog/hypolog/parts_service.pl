:- module(hypolog_parts_service,
          [ take_whole_sample/4,        % +Target, +Positives, +Negatives, -Reply
            repeated_positives/2,       % +Target, -Numbers
            widen/2,                    % +Target, -Reply
            put_off/3,                  % +Target, +Inferences, -Names
            find_parts/3,               % +Target, +Options, -Reply
            part_body/3,                % +Target, +Number, -Reply
            measure_bodies/3,           % +Target, +Bodies, -Reply
            negation/3,                 % +Target, +Body, -Reply
            nearby_thresholds/3,        % +Target, +Name, -Reply
            opposite_threshold/3,       % +Target, +Name, -Reply
            inequality/2,               % +Target, -Body
            is_whole/2,                 % +Target, -Reply
            head_choices/2,             % +Target, -Reply
            within_type_limits/3        % +Target, +Body, -Reply
          ]).
:- use_module(library(lists), [member/2, selectchk/3]).
:- use_module(derived).
:- use_module(examples).
:- use_module(language).
:- use_module(learn_service).
:- use_module(learning_task).
:- use_module(memo).
:- use_module(refinement).
:- use_module(sample).
:- use_module(search).
:- use_module(slow_relations).
:- autoload(scales, [nearby_cuts/3, opposite_cut/3]).

/** <module> What Python asks of a worker to compose rules from parts

See parts.pl, and learn_service.pl for the form of bodies and masks. This search
has a sample of its own, as noise cannot be judged on a few examples.
*/

:- dynamic
    sampled/3,                          % Target, Positives, Negatives
    sample/2,                           % Target, Sample
    wide/1,                             % Target
    hasty_language/3,                   % Target, PutOff, Language
    part/3.                             % Number, Target, Body

%!  take_whole_sample(+Target, +Positives, +Negatives, -Reply) is det.

take_whole_sample(Target, Positives, Negatives, 0) :-
    retractall(wide(Target)),
    retractall(hasty_language(Target, _, _)),
    retractall(sampled(Target, _, _)),
    assertz(sampled(Target, Positives, Negatives)),
    fresh_sample(Target, _).

fresh_sample(Target, Sample) :-
    forall(retract(sample(Target, Earlier)), forget_sample(Earlier)),
    sampled(Target, Positives, Negatives),
    task_sample(Target, Positives, Negatives, Sample),
    assertz(sample(Target, Sample)).

%   A sample remembers all that it is asked, and would grow for as long as a search lasts.
lean_sample(Target, Sample) :-
    sample(Target, Known),
    sample_effort(Known, Effort),
    ( Effort < 20 000 000 -> Sample = Known ; fresh_sample(Target, Sample) ).

%!  repeated_positives(+Target, -Numbers) is det.

repeated_positives(Target, Numbers) :-
    task_target(Target, Atom),
    trie_new(Seen),
    findall(Number, ( example(task_examples, pos, Atom, Number), \+ trie_insert(Seen, Atom) ), Numbers).

%!  widen(+Target, -Reply) is det.
%
%   From the next put_off/3 on, parts are of the `exact` language. Reply is 1 if that is another.

widen(Target, Reply) :-
    assertz(wide(Target)),
    (   task_has_extras
    ->  retractall(hasty_language(Target, _, _)),
        Reply = 1
    ;   Reply = 0
    ).

%!  put_off(+Target, +Inferences, -Names) is det.
%
%   From now on parts have none of the relations Names: see slow_relations/5.

put_off(Target, Inferences, Texts) :-
    ( wide(Target) -> Use = exact ; Use = quick ),
    task_language(Target, Use, Language),
    task_target(Target, Atom),
    once(findnsols(3, Atom, task_example(pos, Atom), Examples)),
    slow_relations(task, Language, Examples, Inferences, Names),
    (   hasty_language(Target, Names, _)
    ->  true
    ;   retractall(hasty_language(Target, _, _)),
        without_relations(Language, Names, Hasty),
        assertz(hasty_language(Target, Names, Hasty))
    ),
    findall(Text, ( member(Name, Names), ( meaning(Name, fixed(Base, _, _)) -> true ; Base = Name ), atom_string(Base, Text) ), All),
    sort(All, Texts).

without_relations(Language, Names, Fewer) :-
    _{relations: Relations, head: Head, options: Options} :< Language,
    findall(Relation, ( member(Relation, Relations), arg(1, Relation, Name), \+ memberchk(Name, Names) ), Kept),
    new_language(Head, Kept, Options, Fewer).

%!  find_parts(+Target, +Options, -Reply) is det.
%
%   Run one round for parts, from start(Body) on. Reply is [Parts, Work, Limits, Done].
%   Parts has a line for each part that no earlier round has found, of hexadecimal
%   numbers: its own, its cost, its number of variables, the required head variables
%   that it lacks, 1 if it may be negated, and its cover.

find_parts(Target, Options0, [Parts, Work, LimitNames, Done]) :-
    hasty_language(Target, _, Language),
    lean_sample(Target, Sample),
    sample_memo(Sample, Memo),
    selectchk(start(Atoms), Options0, Options),
    received_body(Language, Atoms, Body),
    with_output_to(string(Parts),
                   ( current_output(Out),
                     search_clauses(Language, Sample, [parts(true), start(Body)|Options],
                                    found(Target, Language, Memo, Out), report(_, Work, Limits, Done))
                   )),
    findall(Name, ( member(Limit, Limits), atom_string(Limit, Name) ), LimitNames).

found(Target, Language, Memo, Out, Draft, Cover, _) :-
    draft_cost(Draft, Cost),
    draft_variables(Draft, Variables),
    missing_variables(Language, Draft, Missing),
    Key = part(Cover, Missing, Variables),
    \+ ( recall(Memo, Key, Known), Known =< Cost ),
    is_linked(Language, Draft),
    remember(Memo, Key, Cost),
    draft_body(Draft, Body),
    flag(hypolog_parts, Number, Number + 1),
    assertz(part(Number, Target, Body)),
    ( may_negate(Body) -> Closed = 1 ; Closed = 0 ),
    format(Out, '~16r ~16r ~16r ~16r ~d ~16r~n', [Number, Cost, Variables, Missing, Closed, Cover]).

%!  part_body(+Target, +Number, -Body) is det.

part_body(Target, Number, Atoms) :-
    part(Number, Target, Body),
    sent_body(Body, Atoms).

%!  measure_bodies(+Target, +Bodies, -Reply) is det.
%
%   Reply is [Masks, Work].

measure_bodies(Target, Bodies, [Masks, Work]) :-
    task_language(Target, plain, Language),
    sample(Target, Sample),
    sample_effort(Sample, Before),
    body_masks(Language, Sample, Bodies, Masks),
    sample_effort(Sample, After),
    Work is (After - Before) // 3.

%!  negation(+Target, +Body, -Atom) is det.
%
%   Atom, over the variables of the head, says that Body has no solution.

negation(Target, Atoms, Atom) :-
    task_language(Target, plain, Language),
    get_dict(arity, Language, Arity),
    received_body(Language, Atoms, Body),
    Last is Arity - 1,
    findall(Variable, between(0, Last, Variable), Head),
    derive(task, none(Arity, Body), Name, Kind),
    relation_key(Kind, Name, [], Key),
    sent_body([lit(Key, Head)], [Atom]).

%!  nearby_thresholds(+Target, +Name, -Names) is det.
%
%   See nearby_cuts/3.

nearby_thresholds(_, Name, Texts) :-
    nearby_cuts(task, Name, Names),
    findall(Text, ( member(Other, Names), atom_string(Other, Text) ), Texts).

%!  opposite_threshold(+Target, +Name, -Reply) is det.
%
%   See opposite_cut/3. Reply is "" if there is none.

opposite_threshold(_, Name, Text) :-
    ( opposite_cut(task, Name, Opposite) -> atom_string(Opposite, Text) ; Text = "" ).

%!  inequality(+Target, -Body) is det.
%
%   Body says that the variables 0 and 1 differ, or is empty if no rule may.

inequality(Target, Atoms) :-
    task_language(Target, quick, Language),
    get_dict(relations, Language, Relations),
    (   member(relation(Name, _, _, Kind), Relations),
        meaning(Name, test(_, _ \= _))
    ->  relation_key(Kind, Name, [], Key),
        sent_body([lit(Key, [0, 1])], Atoms)
    ;   Atoms = []
    ).

%!  is_whole(+Target, -Reply) is det.

is_whole(_, Reply) :-
    ( task_is_whole(exact) -> Reply = 1 ; Reply = 0 ).

%!  head_choices(+Target, -Bodies) is det.
%
%   Bodies are the ways to put constants in the head.

head_choices(Target, Bodies) :-
    task_language(Target, quick, Language),
    findall(Atoms, ( head_draft(Language, Draft), draft_body(Draft, Body), sent_body(Body, Atoms) ), Bodies).

%!  within_type_limits(+Target, +Body, -Reply) is det.

within_type_limits(Target, Atoms, Reply) :-
    task_language(Target, quick, Language),
    received_body(Language, Atoms, Body),
    body_draft(Language, Body, Draft),
    draft_types(Draft, Types),
    ( within_limits(Language, Types) -> Reply = 1 ; Reply = 0 ).
