//! Runs any NES ROM headless and measures its timing windows to the frame.
