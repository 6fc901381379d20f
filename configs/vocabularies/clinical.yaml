# An example for clinical writing. Copy it, and fit it to your own style guide.

# Judgements that figures alone cannot support.
banned_phrases:
  - well tolerated
  - safe and effective
  - proven safe
  - completely safe
  - no safety concerns
  - no side effects
  - favorable safety profile
  - favourable safety profile
  - excellent safety profile
  - clinically proven
  - highly effective
  - trend toward significance
  - trend towards significance
  - nearly significant
  - breakthrough therapy
  - miracle
  - risk-free

# Words from the analysis data sets, each with what a reader should see.
jargon:
  ADSL: subject-level data set
  ADAE: adverse event data set
  SAFFL: safety population flag
  USUBJID: participant identifier
  LPLV: last participant's last visit
  conmed: concomitant medication
  pbo: placebo
