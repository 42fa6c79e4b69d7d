labels: {negatif: negative, netral: neutral, positif: positive}
months: [January, February, March, April, May, June, July, August, September, October, November, December]
dates:
  hour: "{day} {month} {year}, {hour:02}:00"
  day: "{day} {month} {year}"
  week: "the week of {day} {month} {year}"
  month: "{month} {year}"
  year: "{year}"
  minute: "{day} {month} {year}, {hour:02}:{minute:02}"
  clock: "{hour:02}:00"
  yearless: "{day} {month}"
  tick_hour: "{hour:02}:00\n{day} {mon}"
  tick_day: "{day} {mon}\n{year}"
  tick_week: "{day} {mon}\n{year}"
  tick_month: "{mon}\n{year}"
  tick_year: "{year}"
periods: {hour: hour, day: day, week: week, month: month, year: year}

title: What people are saying, and why
n_tweets: "{n} tweets"
source: "Source: {name}"
summary: In brief
lead_counted: "The model counts {share} of the tweets as {label}."
lead_checked: "About {share} of the tweets are {label} (95% range: {range})."
lead_close: "No category clearly leads. About {share} of the tweets are {label} (95% range: {range})."
quote_yes: May be quoted
quote_no: Not for quoting
quote_none: >-
  The model's count may be far off. For a figure that can be quoted, label the few hundred tweets that
  “indotweet sample” draws, and give that sheet to this report with --checked.
quote_few: >-
  Too few tweets were checked and given a category ({n}), so this is the model's count. Label more of the sheet to get
  a figure that can be quoted.
quote_checked: "The shares rest on {n} tweets that were drawn at random and checked. Quote each with its range."
quote_unknown: "They leave out the {share} of tweets whose category could not be told."
voices_counted: "{way}, the model counts {share} as {label}."
voices_checked: "{way}, about {share} are {label}."
voices_accounts: With one vote an account
voices_texts: With each copied text once
foreign: >-
  The model was made for another language than that of these tweets, so its labels mean little here. Use a model for
  this language.
summary_not_a_poll: These are the views of people who posted, not an opinion poll.
summary_caution: "Take care with the model's labels:"
summary_topics: "What the {label} tweets are about"
leading: What stands out
leading_none: Nothing large enough to lead with. The sections below have the smaller differences.
leading_nothing_asked: The tweets have no dates and no groups, so there is nothing to compare but their topics.
findings_basis: Differences are in the model's labels, and only those that are more than chance are named.
findings_more: "More findings ({n})"
check_confirms: "The checked tweets confirm it ({low} to {high} points)."
check_doubts: "The checked tweets do not confirm it ({low} to {high} points)."
check_few: Too few of these tweets were checked to confirm it.
read: Read the tweets
save: Save picture
search: Search the tweets
search_hint: Type a word or a phrase
search_limit: >-
  This file is too large for the page to hold every tweet. The search has the whole file's count for each word in
  {words} or more tweets, and for each pair of words in {pairs} or more. For anything else it says “at least”.

shares_title: Share of the tweets in each category
caveat_counted: "The model's count, unchecked: not for quoting."
caveat_checked: Estimates from checked tweets, with their 95% ranges.
caveat_mixed: Estimates from checked tweets, with their 95% ranges. * The model's count, since too few were checked.
caveat_dots: Filled dots are estimates from checked tweets, with 95% ranges. Hollow dots are the model's count.
table_mixed: A figure with a 95% range is an estimate from checked tweets. One without is the model's count.
bars_counted: The model's count
bars_checked: Estimates, with 95% ranges
parts_more: "The workbook has {n} more."
parts_few: Too few tweets to rely on
parts_counted: "The model's count: too few were checked for a range"

changed: What changed?
rose: rose
fell: fell
when_shift: "around {when}"
when_event: "from {when} on"
moved_all: "The {label} share {moved} from {outside} to {inside} {side}."
moved_topic: "On the topic “{topic}”, the {label} share {moved} from {outside} to {inside} {side}."
moved_talk: "Talk of “{topic}” {moved} from {outside} to {inside} of the tweets {side}."
stretch_all: "{side}: {inside} of the tweets were {label}, against {outside} at other times."
stretch_most: "{side} had the highest {label} share: {inside}, against {outside} at other times."
stretch_topic: "{side}: {inside} of the tweets on “{topic}” were {label}, against {outside} at other times."
stretch_talk: "{side}: {inside} of the tweets were about “{topic}”, against {outside} at other times."
peak: "{when} was a peak, with {n} tweets. Words that rose: {words}."
time_none: No period differs from the others by more than chance.
time_few: There are too few tweets in different periods to compare them.
time_no_shift: "No lasting shift was found that is larger than the swings from {period} to {period}."
time_bursts: "The talk comes in bursts: {share} of the tweets fall on {days} of the {span} days."
time_undated: "Tweets without a date, left out here: {n}."
time: Shares and number of tweets over time
time_by_peak: Each dot is a category's share in one numbered peak. Too little was posted between peaks for a trend.
time_by_period: "Each dot is a category's share in one {period}. Any {period} with under {fewest} tweets gets none."
time_volume: "Tweets per {period}"
time_table: "The figures for each {period}"
time_table_cut: "The workbook has {n} more periods, each with under {fewest} tweets."
peaks_title: The largest peaks
risen: "Words that rose: {words}"
event_title: Before and after
before: "Before {when}"
after: "From {when} on"
event_none: "Before and after {when}, the tweets do not differ by more than chance."
event_swing: >-
  The tweets differ before and after {when}, but by no more than they swing at other times, so a few busy days or
  hours may explain it.
event_few: There are too few tweets to compare before and after.
topics_by_period: Topics by period
topics_by_period_note: >-
  The share of each period's tweets that hold a keyword of each topic. A tweet may be in several topics, or in none.

about: What is it about?
topic_title: Shares by topic
topic_found: Each topic is a set of words that these tweets often use together, named by its commonest ones.
topic_given: These are the topics that were asked for.
topic_intro: A tweet belongs to a topic if it holds one of its keywords, so it may belong to several.
topic_all: "On “{side}”, {inside} of the tweets are {label}, against {outside} of the other tweets."
topic_none: The topics do not differ by more than chance.
topic_few: The topics have too few tweets to be compared.
topic_none_found: Too few tweets share a subject for any topic to be found.
topic_rest: None of these topics
topic_missing: "No tweet was found for: {names}."
topic_keywords: The keywords of each topic

who: Who is talking?
group: Groups
group_title: Shares by group
group_all: "In the group “{side}”, {inside} of the tweets are {label}, against {outside} in the other groups."
group_none: The groups do not differ by more than chance.
group_few: The groups have too few tweets to be compared.
group_rest: Other, or no group
campaigns: Signs of a campaign
campaign: "A burst of {n} tweets with the same or similar wording ({words}) came within {minutes} min on {when}."
campaign_hint: That can be a sign of a campaign.
campaign_accounts: "Accounts that posted them: {n}."
campaigns_none: No burst of the same or similar wording was found, retweets aside.
campaigns_no_clock: The tweets have no time of day, so bursts of similar wording could not be looked for.
campaigns_note: >-
  Such bursts hold {share} of the tweets. A campaign looks like this, but so may people who repeat a headline or a
  slogan. It does not show who is behind the tweets, so read them before you judge.
voices: Accounts and copies
accounts: "Accounts that wrote these tweets: {n}."
accounts_busiest: "The busiest {n} wrote {share} of them, and the very busiest wrote {most} tweets."
accounts_once: None wrote more than one.
accounts_unnamed: "Tweets that name no account, each counted as its own: {n}."
accounts_none: No column of accounts was found, so it is not known how many people wrote these tweets.
accounts_most: "The busiest accounts ({n})"
accounts_title: Shares of the busiest accounts
copies: "{share} of the tweets are copies, which leaves {distinct} different texts."
copies_once: "Counting each text once gives: {shares}."
copies_none: No tweet is a copy of another.
copies_most: "The most copied texts ({n})"
weighted_title: Shares by way of counting
weighted_tweets: Every tweet
weighted_texts: Each text once
weighted_accounts: One vote an account
weighted_likes: Weighted by likes
weighted_retweets: Weighted by retweets
weighted_texts_total: "{n} texts"
weighted_accounts_total: "{n} votes"
weighted_likes_total: "{n} likes"
weighted_retweets_total: "{n} retweets"
weighted_top: "the top tweet has {share} of them"

reader:
  all: All
  row: "Row {n}"
  rough: Tint is approximate
  shown: "{shown} of {total}"
  cut_short: "{shown} of {total}. The page lists no more here."
  labels: The categories are the model's.
  term: Tweets with this term in any spelling. A negated word is a term of its own.
  exact: Tweets with exactly these words, in any letter case.
  partial: These are only the tweets that this page holds. The file may have more.
  found: "{n}: {split}"
  at_least: "at least {n}"
  none: "No tweet holds exactly “{typed}”."
  none_carried: "No tweet on this page holds exactly “{typed}”, though some in the file may."
  more_words: "{n} rarer words also hold these letters."

why: Why?
why_intro: >-
  Frequent words tell you what people are talking about. Influential words are the ones that made the model choose a
  category, so they tend to carry the opinion. The bigger a word, the more frequent or influential it is.
why_intro_plain: >-
  These are the words used most in each category. This kind of model cannot show which words drove its decisions.
why_click: Click any word to read tweets that use it.
why_sample: "Influence was measured on {n} different tweets."
why_details: "Figures and examples: {label}"
first_of: "the first {n}"
cloud_values: "Tweets with the largest terms: {values}."
caveat_attribution: Influence shows what drove the model's label, not why people wrote.
caveat_frequency: The categories are the model's. A word's size counts a text and its copies once.
class_heading: "What makes a tweet {label}"
class_heading_plain: "Words in {label} tweets"
class_empty: Too few tweets are in this category to show its words.
attribution: Most influential words
frequency: Most frequent words
table_note: >-
  Influence is how hard a word pushes the model toward the category, on average: 0 is not at all, and 1 is a lot. The ranking also favours words
  that push steadily in many tweets.
scatter: Frequent is not the same as influential
scatter_hint: Each dot is a word. Further right is more frequent, and higher is more influential.
scatter_x: Times used
scatter_y: Influence
examples: In their own words
tint_toward: pushes toward the category
tint_against: pushes away
close: Close
more: Show more tweets

trust: Can I trust this?
good: Good
caution: Take care
unknown: Not known
scores_title: How often is the model right?
scores_value: "{share} right"
scores: "It was tried on {n} labelled tweets that it had not learned from."
scores_f1: "“Found” is the share of a category's test tweets that the model recognised. Macro F1: {f1}."
scores_valid: Those tweets also served to choose the model, so the figure may be a little high.
scores_none: This model came without test results, so its error rate is not known.
here_title: How often is the model right on these tweets?
here: "Measured on {n} checked tweets, with a 95% range of {range}."
here_reason: the model often disagrees with the checked tweets
scores_reason: the model often mistook at least one category in testing
scores_none_reason: the model's error rate is not known
here_model: "The {n} checked tweets that it had learned from are left out."
here_refit: "It had learned from {n} of them, so it was fitted again without each fifth of them for this test."
here_stand-in: >-
  The model learned from {n} of the checked tweets, which leaves too few to test it on. The ranges still hold.
here_unknown_reason: the model's accuracy on these tweets is not known
language_title: Does the model know this language?
language_reason: the model was made for another language
cut_title: How many tweets are too long for it?
cut: "The model read only the start of {n} texts."
cut_reason: the model read only the start of many texts
unsure_title: How often is it unsure?
unsure_value: "{share} of tweets"
unsure: "For these tweets it gave even its first choice less than a {threshold} chance."
unsure_reason: the model is unsure of many tweets
novelty_title: Do these tweets resemble the ones it learned from?
novelty_value: "{share} new words"
novelty: "New words are those that never appeared in the tweets it learned from. For similar tweets, about {usual} is usual."
novelty_far: >-
  These tweets are different, so the model is probably right less often than in its test.
  A model trained on a few hundred of them would do better.
novelty_words: "Common new words: {words}."
novelty_reason: these tweets differ from the ones that the model learned from, so it may be wrong more often here
completeness_title: Do the explanations add up?
completeness_value: "{share} add up"
completeness: "An explanation adds up when its words' influences sum to the model's decision, to within {tolerance}. We checked {n} random tweets."
completeness_reason: the explanations do not always add up
faithfulness_title: Do the influential words really matter?
faithfulness_value: "{ratio}× random words"
faithfulness_points: "{points} points"
faithfulness: >-
  We removed a fifth of the words from each of {n} tweets, and measured how many percentage points of confidence the
  model lost.
faithfulness_axis: Confidence lost, in percentage points
faithfulness_reason: the influential words matter little more than random ones
removed: {attributed: Most influential words, random: Random words, frequent: Most frequent words}

method: How this was made
method_shares: Each range is a 95% interval from the checked tweets, which the model's probabilities narrow.
method_counts: Every tweet was classified, and the shares are the model's counts.
method_attribution: >-
  Influence is measured by integrated gradients, in logits, on {n} different texts, drawn at random within each category.
method_exact: "Of those, {exact} were explained exactly, and the rest approximately."
method_terms: >-
  Spellings of a word are merged, copies count once, function words are left out, and a negation such as “tidak bagus”
  is kept whole.
method_skipped: "Rows left out for having no text that the model reads: {n}."
method_differences: >-
  A difference is named only if chance would give a page any such finding less than 1 time in 20. Copies, a burst of
  similar wording and the tweets of one account each count as one voice. A lasting shift, or a difference between
  groups, must also be larger than the swings between days.
method_masked: >-
  Accounts, mentions, links, e-mail addresses, and phone and identity numbers are replaced by •••. Names written as
  ordinary words remain, and a tweet can be found online by searching for its text.
method_unmasked: >-
  Accounts, mentions, links, e-mail addresses, and phone and identity numbers are NOT hidden in this report.
method_carried: The page holds the tweets for its search, and gives each one's row as a spreadsheet numbers it.
method_zone: "Dates are in the time zone {zone}."
method_rounding: Shares are rounded, so they may not add up to 100%.
made_with: "Made with indotweet {version}."

columns:
  label: Category
  tweets: Tweets
  total: Tweets in all
  counted: Model's count
  checked: Checked tweets
  share: Share
  low: Range from
  high: Range to
  time: Period starting
  topic: Topic
  group: Group
  keywords: Keywords
  term: Word
  frequency: Times used
  mean_attribution: Influence
  rank: Rank
  weight: Weight in the cloud
  text: Text
  copies: Copies
  recall: Found
  precision: Right when chosen
  f1: F1
  support: Test tweets
  check: Check
  value: Result
  verdict: Verdict
  detail: Detail
  predicted: "Called {label}"
  finding: Finding
  when: When
  of_period: Share of the period's tweets
  kind: Comparison
  side: These tweets
  inside: Model's count in these
  outside: Model's count in the others
  p: p, adjusted for the whole page
  counting: Way of counting
  account: Account
  burst: Burst
  row: Row
kinds:
  stretch: A period against other times
  shift: From this date against before
  event: From the given date against before
  group: A group against the others
  topic: A topic against other tweets
talk: (share of tweets on the topic)
verdict_real: More than chance
verdict_swing: Within the swings between days
verdict_none: May be chance
sheets:
  shares: Shares
  findings: Findings
  time: Over time
  topic: Topics
  group: Groups
  keywords: Topic keywords
  peaks: Peaks
  event: Before and after
  risen: Words that rose
  topics_by_period: Topics by period
  differences: Differences
  weighted: Ways of counting
  accounts: Busiest accounts
  campaigns: Bursts of similar text
  terms: Words
  repeated: Copies
  checks: Checks
  scores: Model test
