/** A worm to look at while there is no game. */
export const Mascot = () => (
  <svg class="wu-mascot" viewBox="-.2 -1.5 7 2.6" aria-hidden="true">
    {["#9352d8", "#0f8a62", "#f2b417", "#dc3a2c", "#2b72dc", "#0f8a62", "#f2b417"].map(
      (fill, k) => (
        <g style={{ "--wu-nth": k }}>
          <circle cx={0.5 + 0.92 * k} r="0.5" fill={fill} />
          {k === 6 && (
            <>
              <circle cx="5.88" cy="-.14" r=".19" fill="#fff" />
              <circle cx="6.26" cy="-.14" r=".19" fill="#fff" />
              <path d="M5.93-.14h0M6.31-.14h0" stroke-width=".2" />
              <path d="M5.9.2q.18.16.38 0" stroke-width=".06" />
            </>
          )}
        </g>
      ),
    )}
  </svg>
);
